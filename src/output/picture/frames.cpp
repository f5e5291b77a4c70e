#include "output/picture/frames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "output/picture/boards.hpp"
#include "output/picture/lettering.hpp"
#include "output/picture/variables.hpp"

namespace decant::picture {
namespace {

constexpr std::size_t most_vessels = 32;
constexpr double vessel_width = 24;
constexpr double vessel_height = 72;
constexpr double vessel_row = vessel_height + 38;
constexpr double widest_digit = 9.1;  // of an amount in DejaVu Sans Bold, the usual fallback

double share(Value part, Value whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

// `foot` is the middle of the base.
void draw_jug(Drawing& frame, Point foot, Value amount, Value capacity, Value largest) {
  const double tall = std::max(vessel_height * share(capacity, largest), capacity > 0 ? 12.0 : 2.0);
  const double left = foot.x - vessel_width / 2;
  const double right = foot.x + vessel_width / 2;
  frame.rectangle({left, foot.y - tall, vessel_width, tall}, {Paint::paper});
  if (amount > 0) {
    const double deep = std::max(tall * share(amount, capacity), 2.0);
    frame.rectangle({left, foot.y - deep, vessel_width, deep}, {Paint::water});
  }
  if (tall / static_cast<double>(std::max<Value>(capacity, 1)) >= 5) {
    for (Value notch = 1; notch < capacity; ++notch) {
      const double y = foot.y - tall * share(notch, capacity);
      frame.line({left, y}, {left + 5, y}, {Paint::none, Paint::faint, 0.8});
    }
  }
  const double rim = foot.y - tall - 2;
  frame.line(std::array<Point, 4>{{{left, rim}, {left, foot.y}, {right, foot.y}, {right, rim}}},
             {Paint::none, Paint::faint, 1.6});
}

// Stone by stone where they can be counted, and otherwise as a column.
void draw_heap(Drawing& frame, Point foot, Value stones, Value largest) {
  const double left = foot.x - vessel_width / 2;
  if (largest <= 75) {
    Value across = 2;
    while (3 * across * across < largest) ++across;  // a vessel is three times as tall as wide
    const double size = vessel_width / static_cast<double>(across);
    for (Value stone = 0; stone < stones; ++stone) {
      const Value row = stone / across;
      frame.circle({left + size * (static_cast<double>(stone % across) + 0.5),
                    foot.y - 1 - size * (static_cast<double>(row) + 0.5)},
                   size * 0.45, {Paint::stone});
    }
  } else if (stones > 0) {
    const double tall = std::max(vessel_height * share(stones, largest), 2.0);
    frame.rectangle({left, foot.y - 1 - tall, vessel_width, tall}, {Paint::stone}, 3);
  }
  frame.line({left - 1, foot.y}, {left + vessel_width + 1, foot.y},
             {Paint::none, Paint::faint, 1.6});
}

// With no capacities, they are heaps.
std::vector<Drawing> draw_vessels(std::span<const Value> capacities, const Layout& layout,
                                  std::span<const Moment> moments, double width) {
  const std::vector<std::string> names = slot_names(layout);
  const std::size_t shown = std::min(names.size(), most_vessels);
  Value largest = 0;
  std::size_t digits = 0;
  for (std::size_t i = 0; i < shown; ++i) {
    if (!capacities.empty()) largest = std::max(largest, capacities[i]);
    for (const Moment& moment : moments) {
      largest = std::max(largest, moment.state[i]);
      digits = std::max(digits, fmt::format_int(moment.state[i]).size());
    }
  }
  const double pitch = std::max(vessel_width + 7, widest_digit * static_cast<double>(digits) + 8);
  const std::size_t across =
      std::min(shown, static_cast<std::size_t>(std::max(width / pitch, 1.0)));

  std::vector<Drawing> frames;
  for (const auto& [state, before] : moments) {
    Drawing& frame = frames.emplace_back();
    frame.width = pitch * static_cast<double>(across);
    for (std::size_t i = 0; i < shown; ++i) {
      if (i % across == 0) frame.height += vessel_row;
      const Point foot{pitch * (static_cast<double>(i % across) + 0.5), frame.height - 34};
      if (capacities.empty()) {
        draw_heap(frame, foot, state[i], largest);
      } else {
        draw_jug(frame, foot, state[i], capacities[i], largest);
      }
      frame.text({foot.x, foot.y + 12}, std::to_string(state[i]),
                 {13, state[i] == before[i] ? Paint::ink : Paint::mark, Anchor::middle, true});
      frame.text({foot.x, foot.y + 26}, names[i], {11, Paint::faint});
    }
    if (shown < names.size()) {
      frame.add_below(caption(fmt::format("and {} more", grouped(names.size() - shown)), width), 0);
    }
  }
  return frames;
}

}  // namespace

std::vector<Drawing> draw_frames(const Puzzle& puzzle, const Layout& layout,
                                 std::span<const Moment> moments, double width) {
  if (const auto* jugs = std::get_if<Jugs>(&puzzle)) {
    return draw_vessels(jugs->capacities, layout, moments, width);
  }
  if (std::holds_alternative<Stones>(puzzle) || std::holds_alternative<Splits>(puzzle)) {
    return draw_vessels({}, layout, moments, width);
  }
  if (const Show show = show_of(puzzle, layout, moments.front().state)) {
    return draw_boards(show, moments, width);
  }
  return draw_variables(layout, moments, width);
}

}  // namespace decant::picture
