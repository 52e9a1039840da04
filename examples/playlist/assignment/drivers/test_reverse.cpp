// A main of its own, so that a Playlist without reverse() fails this case alone.
#include "playlist.h"

int main() {
    Playlist playlist;
    playlist.add("Dawn", 200);
    playlist.add("Noon", 150);
    playlist.add("Dusk", 95);
    playlist.reverse();
    playlist.add("Night", 310);
    playlist.show();
}
