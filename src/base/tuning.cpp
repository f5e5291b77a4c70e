#include "base/tuning.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <string>

#include "decant/error.hpp"

namespace decant {
namespace {

bool assign(Tuning& tuning, std::string_view name, std::uint64_t number) {
  const auto named = [&]<class Field>(std::string_view own, Field& field) {
    if (own == name) field = static_cast<Field>(number);
    return own == name;
  };
#define DECANT_FIELD(field) named(#field, tuning.field)
  const std::array found{
      DECANT_FIELD(roll),
      DECANT_FIELD(roll_all),
      DECANT_FIELD(trial_work),
      DECANT_FIELD(narrow_level),
      DECANT_FIELD(threaded_level),
      DECANT_FIELD(batch),
      DECANT_FIELD(sorted_bytes),
      DECANT_FIELD(dense_keys),
      DECANT_FIELD(store),
      DECANT_FIELD(keeping),
      DECANT_FIELD(bucket_bits),
      DECANT_FIELD(spill_all),
      DECANT_FIELD(last_levels),
      DECANT_FIELD(residues),
      DECANT_FIELD(stretch),
      DECANT_FIELD(save_ms),
      DECANT_FIELD(expansion),
      DECANT_FIELD(keys_before_regions),
      DECANT_FIELD(runs_before_pieces),
      DECANT_FIELD(spot_check_spacing),
      DECANT_FIELD(runs_before_pages),
      DECANT_FIELD(searches_before_table),
      DECANT_FIELD(skip_twin_moves),
      DECANT_FIELD(instruction_set),
      DECANT_FIELD(narrow_runs),
      DECANT_FIELD(sift_levels),
      DECANT_FIELD(keys_for_each_tabled),
      DECANT_FIELD(tentative_costs),
      DECANT_FIELD(estimates),
      DECANT_FIELD(depth_first),
      DECANT_FIELD(screen),
      DECANT_FIELD(keys_before_estimates),
      DECANT_FIELD(keys_before_risk),
      DECANT_FIELD(estimate_credit),
      DECANT_FIELD(first_table_bits),
      DECANT_FIELD(solve_goal),
      DECANT_FIELD(depth_residues),
      DECANT_FIELD(markers),
      DECANT_FIELD(pointed_rows),
      DECANT_FIELD(image_bits),
  };
#undef DECANT_FIELD
  return std::ranges::count(found, true) > 0;
}

}  // namespace

Tuning Tuning::parse(std::string_view settings) {
  Tuning tuning;
  while (!settings.empty()) {
    const std::string_view setting = settings.substr(0, settings.find(','));
    settings.remove_prefix(std::min(setting.size() + 1, settings.size()));
    const std::string_view digits = setting.substr(setting.find('=') + 1);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc{} || !assign(tuning, setting.substr(0, setting.find('=')), number)) {
      throw InputError("DECANT_TUNING has no setting " + std::string(setting));
    }
  }
  return tuning;
}

const Tuning& Tuning::usual() {
  static const char* const settings = std::getenv("DECANT_TUNING");  // NOLINT(*-mt-unsafe)
  static const Tuning tuning = parse(settings != nullptr ? settings : "");
  return tuning;
}

}  // namespace decant
