// Boran Keskiner. Doubly linked, all in the header.
#ifndef _PLAYLIST_H
#define _PLAYLIST_H
#include <cstdio>
#include <string>
#include <utility>

class Playlist {
  struct Track {
    std::string title;
    int secs = 0;
    Track *before = this, *after = this;
  };
  Track ring;  // stands before the first track and after the last

 public:
  ~Playlist() {
    for (Track *t = ring.after; t != &ring;) {
      t = t->after;
      Track *done = t->before;
      delete done;
    }
  }

  void add(const std::string &title, int secs) {
    Track *t = new Track{title, secs, ring.before, &ring};
    ring.before->after = t;
    ring.before = t;
    printf("Added %s to the playlist.\n", title.c_str());
  }

  void remove(const std::string &title) {
    Track *t = ring.after;
    while (t != &ring && t->title != title) t = t->after;
    if (t == &ring) {
      printf("There is no song called %s.\n", title.c_str());
    } else {
      t->before->after = t->after;
      t->after->before = t->before;
      printf("Removed %s.\n", title.c_str());
    }
  }

  void reverse() {
    Track *t = &ring;
    do {
      std::swap(t->before, t->after);
      t = t->before;
    } while (t != &ring);
  }

  void show() const {
    int n = 0, all = 0;
    for (const Track *t = ring.after; t != &ring; t = t->after) {
      printf("%d. %s (%d s)\n", ++n, t->title.c_str(), t->secs);
      all += t->secs;
    }
    printf("Total length: %d s\n", all);
  }
};
#endif
