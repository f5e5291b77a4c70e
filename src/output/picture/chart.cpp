#include "output/picture/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>

#include "output/picture/lettering.hpp"
#include "output/render/page.hpp"

namespace decant::picture {
namespace {

constexpr double plot_top = 18;
constexpr double plot_height = 200;
constexpr double thinnest_bar = 3;
constexpr double widest_bar = 72;

// A height for each whole number from `first` on.
struct Series {
  std::span<const std::uint64_t> heights;
  std::uint64_t first = 0;
  std::string_view title;
  std::string_view across;  // what the numbers along the foot are
  std::string_view unit;    // of the heights
};

double real(std::uint64_t number) { return static_cast<double>(number); }

void draw_foot(Drawing& chart, const Series& series, double left, double per_number) {
  const std::uint64_t last = series.first + series.heights.size() - 1;
  const double room = per_number * real(series.heights.size());
  const std::uint64_t step =
      round_step(series.heights.size(), room / (text_width(grouped(last), 11) + 10));
  const double y = plot_top + plot_height;
  for (std::uint64_t number = (series.first + step - 1) / step * step; number <= last;
       number += step) {
    chart.text({left + (real(number - series.first) + 0.5) * per_number, y + 13}, grouped(number),
               {11, Paint::faint});
  }
  chart.text({left + room / 2, y + 31}, series.across, {12, Paint::faint});
}

Drawing draw_bars(const Series& series, double width) {
  const std::size_t count = series.heights.size();
  const std::uint64_t peak = *std::max_element(series.heights.begin(), series.heights.end());
  const std::uint64_t rung = round_step(peak, 5);
  const std::uint64_t top = std::max<std::uint64_t>((peak + rung - 1) / rung, 1) * rung;
  const auto tall = [&](std::uint64_t height) { return plot_height * real(height) / real(top); };
  const double left = text_width(grouped(top), 11) + 8;
  const double per_number = std::min((width - left - 8) / real(count), widest_bar);
  const auto shared = static_cast<std::size_t>(std::ceil(thinnest_bar / per_number));
  const bool labelled = text_width(grouped(peak), 11) + 2 <= per_number;

  Drawing chart;
  chart.width = left + per_number * real(count);
  chart.height = plot_top + plot_height + 40;
  const double base = plot_top + plot_height;
  for (std::uint64_t height = 0; height <= top; height += rung) {
    const double y = base - tall(height);
    chart.line({left, y}, {chart.width, y}, {Paint::none, Paint::line, 0.7});
    chart.text({left - 6, y}, grouped(height), {11, Paint::faint, Anchor::end});
  }
  for (std::size_t i = 0; i < count; i += shared) {
    const auto group = series.heights.subspan(i, std::min(shared, count - i));
    const std::uint64_t height = *std::max_element(group.begin(), group.end());
    const double room = per_number * real(group.size());
    const double rise = std::max(tall(height), height > 0 ? 1.5 : 0);
    const double x = left + per_number * real(i);
    chart.rectangle(
        {x + room * 0.1, base - rise, room * 0.8, rise}, {Paint::water}, room > 10 ? 2 : 0,
        fmt::format("{}: {}", grouped(series.first + i), render::counted(height, series.unit)));
    if (labelled) chart.text({x + room / 2, base - rise - 9}, grouped(height), {11});
  }
  draw_foot(chart, series, left, per_number);

  const std::string note =
      shared > 1 ? fmt::format("; each bar is the tallest of {}", grouped(shared)) : "";
  Drawing figure = caption(fmt::format("{}{}", series.title, note), width);
  figure.add_below(chart, 4);
  return figure;
}

}  // namespace

Drawing draw_levels(std::span<const std::uint64_t> levels, double width) {
  assert(!levels.empty());
  return draw_bars({levels, 0, "States at each distance", "moves from the start", "state"}, width);
}

Drawing draw_sweep(std::span<const Record> table, double width) {
  assert(!table.empty());
  const Value first = table.front().total;
  std::vector<std::uint64_t> moves(static_cast<std::size_t>(table.back().total - first) + 1);
  for (const Record& row : table) moves[static_cast<std::size_t>(row.total - first)] = row.moves;
  return draw_bars({moves, static_cast<std::uint64_t>(first), "Moves that the hardest start needs",
                    "stones in all", "move"},
                   width);
}

Drawing draw_values(std::span<const Value> values, const ValueType& type, double width) {
  assert(!values.empty());
  constexpr std::size_t most_at_each_end = 60;
  constexpr double tile_height = 30;
  std::vector<std::string> labels;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i == most_at_each_end && values.size() > 2 * most_at_each_end + 1) {
      labels.emplace_back("…");
      i = values.size() - most_at_each_end;
    }
    labels.push_back(shorten(render::value_text(type, values[i]), 14, width - 20));
  }
  double tile_width = tile_height;
  for (const std::string& label : labels) {
    tile_width = std::max(tile_width, text_width(label, 14) + 14);
  }
  Drawing tiles;
  Point corner;
  for (const std::string& label : labels) {
    if (corner.x + tile_width > width) corner = {0, corner.y + tile_height + 6};
    tiles.rectangle({corner.x, corner.y, tile_width, tile_height}, {Paint::panel, Paint::water}, 6);
    tiles.text({corner.x + tile_width / 2, corner.y + tile_height / 2}, label, {14});
    tiles.width = std::max(tiles.width, corner.x + tile_width);
    corner.x += tile_width + 6;
  }
  tiles.height = corner.y + tile_height;
  return tiles;
}

}  // namespace decant::picture
