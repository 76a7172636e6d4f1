// The baseline for surveys: the least number of moves from every position of
// four robots on one board, for one target. Sides up to 16, one lead, the plain rule; it only counts.
// Reads the lines of layered.cpp (the robots' cells are ignored; a cell closed on all sides is a block).
// Prints "longest seconds", the positions at each length from 0, and "lead helper helper helper" of
// a hardest one. Helpers are interchangeable, so a position is a lead and a set of three cells.
// Build with g++ -O2 -mavx2 -mpopcnt.
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>

typedef uint16_t Cells __attribute__((vector_size(32)));  // a lane for each row, a bit for each column
typedef uint64_t Words __attribute__((vector_size(32)));

const int STEP[4] = {-16, 1, 16, -1};
const size_t PLACEMENTS = 256 * 255 * 254 / 6;
int closed[256];
Cells only[256], open_side[4], open_cells;

size_t index_of(size_t a, size_t b, size_t c) { return c * (c - 1) * (c - 2) / 6 + b * (b - 1) / 2 + a; }
size_t sorted_index(int a, int b, int c) { return c < a ? index_of(c, a, b) : c < b ? index_of(a, c, b) : index_of(a, b, c); }
bool any(Cells s) { Words w = (Words)s; return w[0] | w[1] | w[2] | w[3]; }
int count(Cells s) { Words w = (Words)s; int n = 0; for (int i = 0; i < 4; i++) n += __builtin_popcountll(w[i]); return n; }

// The cells that are n steps before a cell of s, going in direction d.
template <int d, int n> Cells before(Cells s) {
    const Cells rows = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, none = {};
    if (d == 1) return s >> n;
    if (d == 3) return s << n;
    return d == 2 ? __builtin_shuffle(s, none, rows + uint16_t(n)) : __builtin_shuffle(none, s, rows + uint16_t(16 - n));
}

// The cells from which the lead's slide in direction d ends in `good`: a fill that doubles its stride.
template <int d> Cells undo_lead(Cells good, Cells free) {
    Cells goes_on = open_side[d] & free & before<d, 1>(free), from = good & ~goes_on;
    from |= goes_on & before<d, 1>(from), goes_on &= before<d, 1>(goes_on);
    from |= goes_on & before<d, 2>(from), goes_on &= before<d, 2>(goes_on);
    from |= goes_on & before<d, 4>(from), goes_on &= before<d, 4>(goes_on);
    return from | (goes_on & before<d, 8>(from));
}

// With two helpers fixed on a and b, undo every move of the third. `slab[c]` is the good lead cells
// when it stands on c. Going back along a line, its move from c ends as its move from the next cell
// does, unless the lead is on that next cell:
//
//     c n . . |      from[c] = from[n], except that bit n comes from slab[c]
template <int d> void undo_helper(const Cells *slab, Cells *gained, int a, int b) {
    Cells from[256];
    for (int i = 0; i < 256; i++) {
        int c = STEP[d] < 0 ? i : 255 - i, n = c + STEP[d];
        from[c] = closed[c] >> d & 1 || n == a || n == b ? slab[c] : (from[n] & ~only[n]) | (slab[c] & only[n]);
        gained[c] |= from[c];
    }
}

void undo_helpers(const Cells *done, Cells *next) {
    for (int b = 0; b < 256; b++)
        for (int a = 0; a < b; a++) {
            if (closed[a] == 15 || closed[b] == 15) continue;
            Cells slab[256], gained[256] = {};
            for (int c = 0; c < 256; c++) slab[c] = c == a || c == b ? Cells{} : done[sorted_index(a, b, c)];
            undo_helper<0>(slab, gained, a, b), undo_helper<1>(slab, gained, a, b);
            undo_helper<2>(slab, gained, a, b), undo_helper<3>(slab, gained, a, b);
            for (int c = 0; c < 256; c++)
                if (c != a && c != b) next[sorted_index(a, b, c)] |= gained[c];
        }
}

// Adds the lead's moves, makes `next` the new `done`, and counts what is new.
int64_t finish_sweep(Cells *done, Cells *next, int *example) {
    int64_t found = 0;
    for (int c = 0; c < 256; c++)
        for (int b = 0; b < c; b++)
            for (int a = 0; a < b; a++) {
                if (closed[a] == 15 || closed[b] == 15 || closed[c] == 15) continue;
                size_t i = index_of(a, b, c);
                Cells free = open_cells & ~(only[a] | only[b] | only[c]), good = done[i];
                if (!any(free & ~good)) continue;
                Cells fresh = next[i] | undo_lead<0>(good, free) | undo_lead<1>(good, free);
                fresh = (fresh | undo_lead<2>(good, free) | undo_lead<3>(good, free)) & free & ~good;
                if (!found && any(fresh)) {
                    for (example[0] = 0; !any(fresh & only[example[0]]);) example[0]++;
                    example[1] = a, example[2] = b, example[3] = c;
                }
                found += count(fresh), done[i] = good | fresh;
            }
    return found;
}

int main() {
    std::vector<Cells> done(PLACEMENTS), next(PLACEMENTS);
    int w, h, robots, target, ignored, example[4] = {};
    for (std::string walls; std::cin >> w >> h >> robots >> target;) {
        while (robots--) std::cin >> ignored;
        std::cin >> walls;
        auto began = std::chrono::steady_clock::now();
        open_cells = open_side[0] = open_side[1] = open_side[2] = open_side[3] = Cells{};
        for (int c = 0; c < 256; c++) {
            closed[c] = c / 16 < h && c % 16 < w ? std::stoi(walls.substr(c / 16 * w + c % 16, 1), nullptr, 16) : 15;
            only[c] = Cells{}, only[c][c / 16] = 1 << c % 16;
            if (closed[c] != 15) open_cells |= only[c];
            for (int d = 0; d < 4; d++) if (!(closed[c] >> d & 1)) open_side[d] |= only[c];
        }
        done.assign(PLACEMENTS, Cells{}), next.assign(PLACEMENTS, only[target / w * 16 + target % w]);
        std::vector<int64_t> counts;
        while (int64_t found = finish_sweep(done.data(), next.data(), example)) {
            counts.push_back(found);
            undo_helpers(done.data(), next.data());
        }
        printf("%zu %.3f ", counts.size() - 1, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
        for (size_t i = 0; i < counts.size(); i++) printf(i ? ",%ld" : "%ld", counts[i]);
        for (int c : example) printf(" %d", c / 16 * w + c % 16);
        puts(""), fflush(stdout);
    }
}
