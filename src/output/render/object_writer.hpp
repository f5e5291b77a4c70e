#pragma once

#include <optional>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/text/json.hpp"
#include "output/render/page.hpp"

namespace decant::render {

// Readers that hold numbers as doubles would round a larger one.
inline constexpr Value largest_exact = Value{1} << 53;

// Writes one JSON object on one line. Lists that may be long are written item by item, never held.
class ObjectWriter {
 public:
  explicit ObjectWriter(Page& page) : page_(&page) {}

  void raw(std::string_view json) { page_->write(json); }
  void value(std::string_view string) { raw(text::json_string(string)); }

  template <typename Integer>
  void exact(Integer number) {
    const fmt::format_int digits(number);
    const bool fits = std::cmp_less_equal(number, largest_exact) &&
                      std::cmp_greater_equal(number, -largest_exact);
    if (!fits) raw("\"");
    raw({digits.data(), digits.size()});
    if (!fits) raw("\"");
  }
  void exact(const Natural& number) {
    constexpr std::size_t digits_in_64_bits = 19;
    if (number.digits.size() > digits_in_64_bits) return value(number.digits);
    exact(std::stoull(number.digits));
  }

  // A string that may recur, and is escaped only once.
  void recurring(const std::string& name) {
    const auto [known, fresh] = escaped_.try_emplace(name);
    if (fresh) known->second = text::json_string(name);
    raw(known->second);
  }

  void typed(const ValueType& type, Value value) {
    if (type.kind == ValueType::Kind::integer) return exact(value);
    if (type.kind == ValueType::Kind::boolean) return raw(value != 0 ? "true" : "false");
    recurring(type.text(value));
  }

  void key(std::string_view name) {
    page_->print("{}\"{}\":", std::exchange(separator_, ','), name);
  }
  template <typename Scalar>
  void field(std::string_view name, const Scalar& scalar) {
    key(name);
    if constexpr (std::is_same_v<Scalar, bool>) {
      raw(scalar ? "true" : "false");
    } else if constexpr (std::is_integral_v<Scalar>) {
      exact(scalar);
    } else {
      value(scalar);
    }
  }
  template <typename Number>
  void number(std::string_view name, const std::optional<Number>& number) {
    if (!number) return;
    key(name);
    exact(*number);
  }

  // Calls write_item(i) for i in begin..<end.
  template <typename WriteItem>
  void list(std::uint64_t begin, std::uint64_t end, const WriteItem& write_item) {
    page_->write("[");
    for (std::uint64_t i = begin; i < end; ++i) {
      if (i > begin) page_->write(",");
      write_item(i);
    }
    page_->write("]");
  }
  template <typename Item, typename WriteItem>
  void list(const std::vector<Item>& items, const WriteItem& write_item) {
    list(0, items.size(), [&](std::uint64_t i) { write_item(items[i]); });
  }
  template <typename Item, typename WriteItem>
  void list(std::string_view name, const std::vector<Item>& items, const WriteItem& write_item) {
    key(name);
    list(items, write_item);
  }

  [[nodiscard]] ObjectWriter inner() const { return ObjectWriter(*page_); }
  void close() { page_->line("}"); }

 private:
  Page* page_;
  char separator_ = '{';
  std::unordered_map<std::string, std::string> escaped_;
};

template <typename WriteFields>
void write_object(const Sink& sink, const WriteFields& write_fields) {
  Page page(sink);
  ObjectWriter out(page);
  write_fields(out);
  out.close();
  page.flush();
}

}  // namespace decant::render
