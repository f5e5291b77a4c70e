// The library's structs as bytes, field by field, so that a new field needs no line here.
#include "pickling.hpp"

#include <boost/pfr/core.hpp>
#include <cstring>
#include <type_traits>
#include <utility>

#include "decant/solve.hpp"

namespace decant::python {
namespace {

// Reads or writes, so that each layout is described once.
class Archive {
 public:
  Archive() = default;
  explicit Archive(std::string_view bytes) : reading_(true), unread_(bytes) {}

  [[nodiscard]] const std::string& written() const { return written_; }

  template <class T>
  void pass(T& value) {
    if constexpr (std::is_scalar_v<T>) {
      pass_bytes(&value, sizeof value);
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->pass(field); });
    }
  }

  void pass(std::string& text) {
    text.resize(passed_size(text.size()));
    pass_bytes(text.data(), text.size());
  }

  template <class T>
  void pass(std::vector<T>& items) {
    items.resize(passed_size(items.size()));
    for (T& item : items) pass(item);
  }

  template <class First, class Second>
  void pass(std::pair<First, Second>& pair) {
    pass(pair.first);
    pass(pair.second);
  }

  template <class T>
  void pass(std::optional<T>& maybe) {
    if (!passed(maybe.has_value())) return maybe.reset();
    pass(maybe ? *maybe : maybe.emplace());
  }

  template <class T>
  void pass(std::shared_ptr<const T>& shared) {
    if (!passed(shared != nullptr)) return;
    if (reading_) shared = std::make_shared<T>();
    pass(const_cast<T&>(*shared));  // NOLINT(*-const-cast): changed only if it is new
  }

  template <class... Kinds>
  void pass(std::variant<Kinds...>& one) {
    const std::size_t wanted = passed(one.index());
    std::size_t index = 0;
    ((index++ == wanted ? pass(reading_ ? one.template emplace<Kinds>() : std::get<Kinds>(one))
                        : void()),
     ...);
  }

  static void pass(Model& /*model*/) { throw nb::type_error("a model cannot be pickled"); }

  // A formula's plan can have 10^18 steps, and is made again at once.
  void pass(Reply& reply) {
    pass(reply.puzzle);
    pass(reply.question);
    by_formula_ = passed(reply.answer.method == Method::formula);
    pass(reply.answer);
    if (reading_ && by_formula_ && !reply.answer.plans.empty()) {
      reply.answer.plans = solve(*reply.puzzle, reply.question).plans;
    }
  }

  void pass(Plan& plan) {
    if (by_formula_) return;
    pass(plan.start);
    pass(plan.moves);
    pass(plan.known);
    auto steps = std::make_shared<std::vector<Step>>();
    for (std::uint64_t number = 1; !reading_ && number <= plan.known; ++number) {
      steps->push_back(plan.step(number));
    }
    pass(*steps);
    if (reading_) plan.step = [steps](std::uint64_t number) { return steps->at(number - 1); };
  }

  // The layout follows the structs, which change.
  void pass_version() {
    const std::string own = DECANT_VERSION;
    std::string version = own;
    pass(version);
    if (version != own) throw InputError("this was pickled by decant " + version);
  }

 private:
  template <class T>
  T passed(T value) {
    pass(value);
    return value;
  }

  std::size_t passed_size(std::size_t size) {
    size = passed(size);
    require_unread(size);
    return size;
  }

  void require_unread(std::size_t bytes) const {
    if (reading_ && bytes > unread_.size()) throw InputError("this pickle is cut short");
  }

  void pass_bytes(void* bytes, std::size_t size) {
    require_unread(size);
    if (reading_) {
      std::memcpy(bytes, unread_.data(), size);
      unread_.remove_prefix(size);
    } else {
      written_.append(static_cast<const char*>(bytes), size);
    }
  }

  bool reading_ = false;
  bool by_formula_ = false;
  std::string_view unread_;
  std::string written_;
};

}  // namespace

template <class Bound>
nb::class_<Bound> picklable(nb::class_<Bound> type) {
  type.def("__getstate__", [](Bound& value) {
    Archive archive;
    archive.pass_version();
    archive.pass(value);
    return nb::bytes(archive.written().data(), archive.written().size());
  });
  type.def("__setstate__", [](Bound& unmade, const nb::bytes& state) {
    Archive archive({state.c_str(), state.size()});
    Bound value;
    archive.pass_version();
    archive.pass(value);
    new (&unmade) Bound(std::move(value));
  });
  return type;
}

template nb::class_<SharedPuzzle> picklable(nb::class_<SharedPuzzle>);
template nb::class_<Rules> picklable(nb::class_<Rules>);
template nb::class_<Reply> picklable(nb::class_<Reply>);
template nb::class_<Record> picklable(nb::class_<Record>);
template nb::class_<Progress> picklable(nb::class_<Progress>);

}  // namespace decant::python
