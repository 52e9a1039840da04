// My own test.
#include "playlist.h"

int main()
{
    Playlist mine;
    mine.add("test", 1);
    mine.show();
    return 0;
}
