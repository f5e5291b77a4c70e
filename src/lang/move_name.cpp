#include "lang/move_name.hpp"

#include <memory>
#include <utility>

#include "base/text/quote.hpp"
#include "model/evaluator.hpp"
#include "model/walk.hpp"

namespace decant::lang {
namespace {

// A plan is read back one move a line, so characters that would blur a move's name are quoted.
std::string argument_text(const ValueType& type, Value value) {
  std::string plain = type.text(value);
  if (type.kind != ValueType::Kind::character) return plain;
  if (plain == "\n") return R"('\n')";
  if (plain == "\t") return R"('\t')";
  const bool blurs = plain.find_first_of(" ,#()[]'") != std::string::npos;
  return blurs ? "'" + plain + "'" : text::printable(plain);
}

NodeId unless_of_the_state(const Builder& build, NodeId node) {
  if (node == true_node || !build.reads_state(node)) return node;
  build.refuse(
      "a move's arguments must be known before the search, but these read the "
      "state; go through their indices instead");
}

}  // namespace

MoveName::MoveName(Unroller& unroller, const Declaration& declaration)
    : pieces_{{declaration.label}} {
  Span before = "(";
  for (const Binder& binder : declaration.binders) {
    for (std::size_t i = 0; i < binder.names.size(); ++i) {
      open_piece(true_node).text += std::exchange(before, ", ");
      add(unroller.build.at(binder.source.at),
          unroller.cell(unroller.local(binder.first_local + i)), true_node);
    }
  }
  if (before != "(") open_piece(true_node).text += ')';
}

MoveName::Piece& MoveName::open_piece(NodeId shown) {
  const bool open = pieces_.back().shown == shown && pieces_.back().value == Datum::no_node;
  return open ? pieces_.back() : pieces_.emplace_back(Piece{{}, shown});
}

void MoveName::add(Builder& build, const Datum& argument, NodeId shown) {
  if (argument.is_known()) {
    const std::string text = argument_text(build.type_of(argument), argument.number);
    build.spend(1 + text.size() / 8);
    open_piece(shown).text += text;
  } else if (!argument.list) {
    Piece& piece = open_piece(shown);
    piece.value = unless_of_the_state(build, argument.node);
    piece.type = argument.type;
  } else {
    const Items items(build, argument);
    build.spend(1);
    open_piece(shown).text += '[';
    NodeId any = false_node;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const NodeId has = build.both(shown, unless_of_the_state(build, items.has(i)));
      if (any != false_node) open_piece(build.both(has, any)).text += ", ";
      add(build, items[i], has);
      any = build.either(any, has);
    }
    open_piece(shown).text += ']';
  }
}

std::vector<NodeId*> MoveName::nodes() {
  std::vector<NodeId*> all;
  for (Piece& piece : pieces_) {
    all.push_back(&piece.shown);
    if (piece.value != Datum::no_node) all.push_back(&piece.value);
  }
  return all;
}

std::vector<std::pair<NodeId, ValueType>> MoveName::arguments(const Builder& build) const {
  std::vector<std::pair<NodeId, ValueType>> all;
  for (const Piece& piece : pieces_) {
    if (piece.value == Datum::no_node || piece.shown != true_node) continue;
    all.emplace_back(piece.value, build.type_of(piece.type));
  }
  return all;
}

std::function<std::string(Value)> MoveName::by_number(const Builder& build) const {
  // With a graph of its own, since the model may be copied or changed.
  struct Speller {
    MoveName name;
    std::vector<ValueType> types;
    Graph graph;
    std::vector<NodeId> roots;
  };
  const auto speller = std::make_shared<Speller>(Speller{*this, build.types, {}, {}});
  speller->roots = rewrite_in_place(build.graph, speller->name.nodes(), speller->graph,
                                    [](NodeId, NodeId copy) { return copy; });
  return [speller](Value number) {
    Evaluator values(speller->graph, speller->roots);
    values.load({});
    values.set_argument(number);
    std::string name;
    for (const Piece& piece : speller->name.pieces_) {
      if (values[piece.shown] == 0) continue;
      name += piece.text;
      if (piece.value == Datum::no_node) continue;
      const ValueType& type = speller->types[static_cast<std::size_t>(piece.type)];
      name += argument_text(type, values[piece.value]);
    }
    return name;
  };
}

std::vector<NodeId> rewrite_in_place(const Graph& from, std::span<NodeId* const> nodes, Graph& to,
                                     const std::function<NodeId(NodeId, NodeId)>& change) {
  std::vector<NodeId> roots;
  roots.reserve(nodes.size());
  for (const NodeId* node : nodes) roots.push_back(*node);
  roots = rewrite(from, roots, to, change);
  for (std::size_t i = 0; i < nodes.size(); ++i) *nodes[i] = roots[i];
  return roots;
}

}  // namespace decant::lang
