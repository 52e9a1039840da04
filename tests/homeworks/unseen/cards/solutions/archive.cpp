#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <list>
#include <sstream>
#include <string>

using Kart = std::pair<int, std::string>;
struct Deste { std::string ad; std::list<Kart> kartlar; };

static std::string ask(const char* question)
{
    printf("%s\n", question);
    std::string answer;
    std::getline(std::cin, answer);
    return answer;
}

class Archive
{
    std::list<Deste> desteler;

    bool put(const std::string& deste, const Kart& k)
    {
        auto d = std::find_if(desteler.begin(), desteler.end(), [&](Deste& x) { return x.ad >= deste; });
        if (d == desteler.end() || d->ad != deste) d = desteler.insert(d, Deste{deste, {}});
        for (Kart& old : d->kartlar)
        {
            if (old.second != k.second) continue;
            if (old.first >= k.first)
            {
                printf("%s is already in the deck %s, so it's skipped.\n", k.second.c_str(), deste.c_str());
                return false;
            }
            printf("%s is upgraded from %d to %d.\n", k.second.c_str(), old.first, k.first);
            old.first = k.first;
            d->kartlar.sort(); // its place may change
            return false;
        }
        d->kartlar.insert(std::lower_bound(d->kartlar.begin(), d->kartlar.end(), k), k);
        printf("%s (%d) has been added to the deck %s.\n", k.second.c_str(), k.first, deste.c_str());
        return true;
    }

public:
    void load(const std::string& path)
    {
        std::ifstream dosya(path);
        if (!dosya.is_open())
        {
            printf("Could not open the file %s. Returning to the main menu.\n", path.c_str());
            return;
        }
        int fresh = 0;
        Kart k;
        for (std::string deste, rest; dosya >> deste >> k.first && std::getline(dosya, rest);)
        {
            std::istringstream words(rest);
            k.second.clear();
            for (std::string w; words >> w;) k.second += (k.second.empty() ? "" : " ") + w;
            if (put(deste, k)) ++fresh;
        }
        printf("\n%d new card(s) succesfully uploaded from %s.\n", fresh, path.c_str());
    }

    void show(bool ters) const
    {
        if (desteler.empty()) { puts("The archive is empty, there is nothing to display."); return; }
        std::list<Deste> copy = desteler;
        if (ters) copy.reverse();
        for (Deste& d : copy)
        {
            if (ters) d.kartlar.reverse();
            printf("\nDeck %s has %d card(s):\n", d.ad.c_str(), (int)d.kartlar.size());
            for (Kart& k : d.kartlar) printf("  * %s (power: %d)\n", k.second.c_str(), k.first);
        }
    }

    void find(const std::string& ad) const
    {
        bool yok = true;
        for (const Deste& d : desteler)
            for (const Kart& k : d.kartlar)
            {
                if (k.second != ad) continue;
                yok = false;
                printf("%s is found in the deck %s with power %d.\n", ad.c_str(), d.ad.c_str(), k.first);
            }
        if (yok) printf("%s is not found in the archive.\n", ad.c_str());
    }

    void erase(int a, int b)
    {
        if (b < a) { puts("Invalid range! Nothing is deleted."); return; }
        int gone = 0;
        for (Deste& d : desteler)
        {
            d.kartlar.remove_if([&](const Kart& k) {
                if (k.first < a || k.first > b) return false;
                printf("%s has been deleted from the deck %s.\n", k.second.c_str(), d.ad.c_str());
                ++gone;
                return true;
            });
            if (d.kartlar.empty()) printf("The deck %s became empty and is removed.\n", d.ad.c_str());
        }
        desteler.remove_if([](const Deste& d) { return d.kartlar.empty(); });
        printf("In total, %d card(s) between %d and %d are deleted.\n", gone, a, b);
    }
};

static const char* ITEMS[] = {"Upload cards from a file", "Display the archive (ascending)",
    "Display the archive (descending)", "Search for a card", "Bulk delete by power range", "Exit"};

int main()
{
    Archive archive;
    const std::string cizgi(58, '-');
    puts("Welcome to the Trading Card Archive!");
    for (;;)
    {
        printf("%s\n      MAIN MENU\n%s\n", cizgi.c_str(), cizgi.c_str());
        for (int i = 0; i < 6; ++i) printf(" %d. %s\n", i + 1, ITEMS[i]);
        puts(cizgi.c_str());
        std::string secim = ask("Please enter your choice [1-6]:");
        if (secim == "6" || !std::cin) break;
        if (secim == "1") archive.load(ask("Please enter the name of the card file:"));
        else if (secim == "2" || secim == "3") archive.show(secim == "3");
        else if (secim == "4") archive.find(ask("Please enter the name of the card:"));
        else if (secim == "5")
        {
            int a = std::stoi(ask("Please enter the lowest power to delete:"));
            int b = std::stoi(ask("Please enter the highest power to delete:"));
            archive.erase(a, b);
        }
        else puts("Invalid option! Please try again.");
    }
    puts("All the lists are deallocated. Goodbye!");
}
