// Emil Novakov
#include <string>

class Playlist {
public:
    void add(std::string, int) {}
    void remove(std::string) {}
    void reverse() {}
    void show() {}
};
