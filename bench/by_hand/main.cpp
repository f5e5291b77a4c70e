// Runs one hand-written search: by_hand WORKLOAD
#include <map>
#include <string>

#include "further.hpp"

namespace by_hand {

const std::map<std::string, void (*)()>& workloads() {
  static const std::map<std::string, void (*)()> all{
      {"jugs-tap-4", jugs<Bitset, true, 97, 131, 173, 211>},
      {"jugs-tap-3", jugs<HashSet, true, 1009, 1511, 2003>},
      {"jugs-closed-6", jugs<Bitset, false, 23, 31, 43, 59, 71, 150>},
      {"jugs-narrow", jugs<HashSet, true, 1000003, 1500007>},
      {"stones-4", stones<1, 2, 4, 2041>},
      {"hanoi-13", hanoi<13>},
      {"pancakes-11", pancakes<11>},
      {"tiles-3x4", tiles<3, 4>},

      {"jugs-tap-5", jugs<Bitset, true, 19, 23, 31, 37, 47>},
      {"jugs-closed-5", jugs<Bitset, false, 61, 83, 101, 127, 220>},
      {"jugs-narrow-2", jugs<HashSet, true, 400009, 700001>},
      {"stones-4-odd", stones<3, 10, 77, 1411>},
      {"hanoi-12", hanoi<12>},
      {"pancakes-10", pancakes<10>},
      {"tiles-2x5", tiles<2, 5>},
      {"solitaire-5x6", solitaire<5, 6>},
      {"knights-5x4", knights<5, 4>},
      {"registers", registers<5003>},
      {"least-water",
       [] {
         least_water<4>({53, 71, 89, 101}, {0, 35, 44, 50});
       }},
      {"bridge-20", bridge<20>},
      {"water-sort",
       [] {
         water_sort<13>({"HCFA", "JBDG", "EIAC", "GDHB", "AFJE", "CIGD", "BEHJ", "IAFC", "DGBI",
                         "FJEH", "....", "....", "...."});
       }},

      {"unseen-tap-3", jugs<HashSet, true, 577, 863, 1291>},
      {"unseen-tap-4", jugs<Bitset, true, 61, 79, 103, 149>},
      {"unseen-tap-5", jugs<Bitset, true, 17, 29, 41, 43, 59>},
      {"unseen-closed-4", jugs<Bitset, false, 503, 701, 907, 1409>},
      {"unseen-closed-5", jugs<Bitset, false, 73, 97, 113, 151, 263>},
      {"unseen-closed-7", jugs<Bitset, false, 11, 13, 19, 23, 29, 37, 71>},
      {"unseen-stones-4", stones<5, 8, 200, 1000>},
      {"unseen-hanoi", hanoi<11>},
      {"unseen-tiles", tiles<5, 2>},

      {"rivals", jugs<Bitset, true, 53, 71, 89, 101>},
  };
  return all;
}

}  // namespace by_hand

int main(int argc, char** argv) {
  const auto& workloads = by_hand::workloads();
  const auto chosen = workloads.find(argc == 2 ? argv[1] : "");
  if (chosen != workloads.end()) {
    chosen->second();
    return 0;
  }
  for (const auto& [name, run] : workloads) std::puts(name.c_str());
  return 2;
}
