#pragma once

#include <cstdint>
#include <vector>

#include "engine/proof/normal_form.hpp"

namespace decant {

// Nested multisets over numbered leaves. Equal ones are one form, so whether a permutation of the
// leaves keeps a form is told exactly, and at once.
class Structure {
 public:
  using Id = std::uint32_t;  // leaves come first, and a form after its parts
  using Permutation = std::vector<Id>;
  struct Part {
    Value label;
    Id id;
    auto operator<=>(const Part&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
  };
  struct Form {
    Value kind = 0;
    Value detail = 0;
    std::vector<Part> parts;  // in any order
  };

  explicit Structure(std::size_t leaves) : leaves_(leaves), forms_(leaves) {}

  Id add(Form form);
  // From now on, the structure is this form. Requires it not to be a leaf.
  void keep_only(Id root);

  [[nodiscard]] bool is_kept_by(const Permutation& leaves) const;

  [[nodiscard]] std::size_t leaves() const { return leaves_; }
  [[nodiscard]] const Form& operator[](Id id) const { return forms_[id]; }
  // Ascending, so the root is last.
  [[nodiscard]] const std::vector<Id>& used() const { return used_; }
  [[nodiscard]] std::size_t size() const { return size_; }  // forms and their parts

 private:
  static std::vector<Value> key_of(Form& form);

  std::size_t leaves_;
  std::vector<Form> forms_;
  Forms ids_;
  std::vector<Id> used_;
  std::size_t size_ = 0;
};

// Generators of the permutations that keep the structure, or of a subgroup if that takes more
// than about `work` visits of a part.
[[nodiscard]] std::vector<Structure::Permutation> automorphisms(const Structure& structure,
                                                                std::int64_t work);

}  // namespace decant
