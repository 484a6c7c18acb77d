#include "core/arguments.h"

#include <algorithm>
#include <cstring>

#include "core/checks.h"
#include "core/element.h"

namespace tercet::detail {
namespace {

using compile::Parameter;
using compile::ValueType;
using Kind = KernelArg::Kind;

std::string declaration(const Parameter& parameter) {
  if (parameter.kind == Parameter::Kind::unknown) return cat(parameter.type.size, " bytes");
  return parameter.name.empty() ? parameter.type_name : cat(parameter.type_name, ' ', parameter.name);
}

std::string describe(const KernelArg& given) {
  switch (given.kind) {
    case Kind::null:
      return "null";
    case Kind::buffer:
      return cat("a buffer of ", given.buffer->element());
    case Kind::signed_integer:
      return cat("the ", given.size, "-byte integer ", given.integer);
    case Kind::unsigned_integer:
      return cat("the ", given.size, "-byte integer ", static_cast<std::uint64_t>(given.integer));
    case Kind::floating:
      return cat("the ", given.size, "-byte floating-point number ", given.floating);
    case Kind::bytes:
      return cat("a struct of ", given.size, " bytes");
    default:
      return "local memory";
  }
}

bool is_integer(const KernelArg& given) {
  return given.kind == Kind::signed_integer || given.kind == Kind::unsigned_integer;
}

bool fits(const Element& element, const ValueType& pointee) {
  const bool is_opaque = element.type == ElementType::opaque;
  switch (pointee.kind) {
    case ValueType::Kind::any:
      return true;
    case ValueType::Kind::boolean:
      return element.size == 1;
    case ValueType::Kind::half:
      return (element.size == 2 && !is_real(element.type)) || (is_opaque && element.size == pointee.size);
    case ValueType::Kind::record:
      // Bytes stand for any struct, since Java has no others; complex numbers for a struct of two parts.
      return (element.size == 1 && !is_opaque) ||
             ((is_opaque || is_complex(element.type)) && element.size == pointee.size);
    default:
      if (is_opaque) return pointee.lanes > 1 && element.size == pointee.size;
      if (!detail::is_integer(element.type)) return component_of(element.type) == pointee.scalar;
      return detail::is_integer(pointee.scalar) && element.size == element_of(pointee.scalar).size;
  }
}

bool in_range(const KernelArg& given, const ValueType& type) {
  const bool negative = given.kind == Kind::signed_integer && given.integer < 0;
  if (type.kind == ValueType::Kind::boolean) return given.integer == 0 || given.integer == 1;
  if (given.size == type.size) return true;
  const bool is_signed = is_signed_integer(type.scalar);
  if (negative && !is_signed) return false;
  const auto magnitude = static_cast<std::uint64_t>(negative ? ~given.integer : given.integer);
  return std::bit_width(magnitude) <= type.size * 8 - (is_signed ? 1 : 0);
}

template <class Real>
Real to_real(const KernelArg& given) {
  if (given.kind == Kind::floating) return static_cast<Real>(given.floating);
  if (given.kind == Kind::signed_integer) return static_cast<Real>(given.integer);
  return static_cast<Real>(static_cast<std::uint64_t>(given.integer));
}

}  // namespace

std::string declaration(const compile::KernelSignature& signature) {
  std::vector<std::string> parameters;
  parameters.reserve(signature.parameters.size());
  for (const Parameter& parameter : signature.parameters) parameters.push_back(declaration(parameter));
  return cat(signature.name, '(', join(parameters), ')');
}

template <class... Parts>
void BoundArguments::refuse(std::size_t index, const Parts&... parts) const {
  operation_.refuse("parameter ", index + 1, " (", declaration(signature_.parameters[index]), ") ", parts...);
}

template <class T>
void BoundArguments::store(std::size_t index, T value) {
  std::memcpy(&numbers_[index], &value, sizeof value);
  arguments_[index].value = &numbers_[index];
}

BoundArguments::BoundArguments(Operation& operation, const compile::KernelSignature& signature,
                               std::span<const KernelArg> given, std::int64_t dynamic_shared_bytes)
    : operation_(operation),
      signature_(signature),
      arguments_(signature.parameters.size()),
      numbers_(signature.parameters.size()) {
  const std::vector<Parameter>& parameters = signature.parameters;
  if (dynamic_shared_bytes < 0) operation.refuse("the shared memory size ", dynamic_shared_bytes, " is negative");

  // A kernel's one `local` pointer may get its size from the grid, and then has no argument.
  const auto is_local = [](const Parameter& parameter) { return parameter.kind == Parameter::Kind::local; };
  const auto locals = std::ranges::count_if(parameters, is_local);
  std::size_t from_grid = parameters.size();
  if (locals == 1 && dynamic_shared_bytes > 0) {
    from_grid = std::ranges::find_if(parameters, is_local) - parameters.begin();
    bind_local(from_grid, dynamic_shared_bytes);
  } else if (locals == 0) {
    shared_bytes_ = dynamic_shared_bytes;
  } else if (dynamic_shared_bytes > 0) {
    operation.refuse("the grid's shared bytes cannot size ", locals, " local pointers; pass local memory for each");
  }

  const std::size_t expected = parameters.size() - (from_grid < parameters.size() ? 1 : 0);
  if (given.size() != expected) {
    operation.refuse(declaration(signature), " takes ", expected, " arguments, not ", given.size(),
                     locals == 0 ? "" : "; a local pointer takes either local memory or the grid's shared bytes");
  }

  std::size_t position = 0;
  for (; position < given.size() && given[position].name.empty(); ++position) {
    bind(position < from_grid ? position : position + 1, given[position]);
  }
  const std::size_t first_named = position <= from_grid ? position : position + 1;
  for (std::size_t i = position; i < given.size(); ++i) {
    if (given[i].name.empty()) operation.refuse("argument ", i + 1, " has no name, but follows one that has");
    const std::size_t index = index_of(given[i].name);
    const auto earlier = given.subspan(position, i - position);
    if (index < first_named || index == from_grid ||
        std::ranges::find(earlier, given[i].name, &KernelArg::name) != earlier.end()) {
      refuse(index, "is given twice");
    }
    bind(index, given[i]);
  }
}

std::size_t BoundArguments::index_of(std::string_view name) const {
  const auto found = std::ranges::find(signature_.parameters, name, &Parameter::name);
  if (found == signature_.parameters.end())
    operation_.refuse(declaration(signature_), " has no parameter \"", name, '"');
  return found - signature_.parameters.begin();
}

void BoundArguments::bind(std::size_t index, const KernelArg& given) {
  switch (signature_.parameters[index].kind) {
    case Parameter::Kind::pointer:
      bind_pointer(index, given);
      break;
    case Parameter::Kind::value:
      bind_value(index, given);
      break;
    case Parameter::Kind::unknown:
      bind_unknown(index, given);
      break;
    case Parameter::Kind::local:
      if (given.kind != Kind::local) refuse(index, "takes local memory of a given size, not ", describe(given));
      bind_local(index, given.size);
  }
}

void BoundArguments::bind_pointer(std::size_t index, const KernelArg& given) {
  if (given.kind == Kind::null) return;
  if (given.kind != Kind::buffer) refuse(index, "takes a buffer, not ", describe(given));
  const ValueType& pointee = signature_.parameters[index].type;
  const backend::View view = operation_.use(*given.buffer);
  if (!fits(given.buffer->element(), pointee)) {
    refuse(index, "cannot take ", describe(given), "; convert the data, or cast the buffer if its bytes are right");
  }
  if ((placement(view) & (pointee.alignment - 1)) != 0) {
    refuse(index, "needs an address that is a multiple of ", pointee.alignment, ", and the view starts at byte ",
           view.offset, " of its buffer");
  }
  arguments_[index].view = view;
}

void BoundArguments::bind_value(std::size_t index, const KernelArg& given) {
  const ValueType& type = signature_.parameters[index].type;
  const bool is_scalar = type.kind != ValueType::Kind::record && type.lanes == 1;
  if (is_scalar && (is_integer(given) || given.kind == Kind::floating)) {
    bind_number(index, given);
  } else if (given.kind != Kind::bytes || (is_scalar && type.kind != ValueType::Kind::half)) {
    refuse(index, "takes ", is_scalar ? "a number" : cat("a struct of ", type.size, " bytes"), ", not ",
           describe(given));
  } else if (given.size != type.size) {
    refuse(index, "has ", type.size, " bytes, not ", given.size, "; check the struct's fields and padding");
  } else {
    arguments_[index].value = given.bytes;
  }
}

void BoundArguments::bind_number(std::size_t index, const KernelArg& given) {
  const ValueType& type = signature_.parameters[index].type;
  if (type.kind == ValueType::Kind::half) {
    store(index, static_cast<_Float16>(to_real<double>(given)));
  } else if (type.scalar == ElementType::float32) {
    store(index, to_real<float>(given));
  } else if (type.scalar == ElementType::float64) {
    store(index, to_real<double>(given));
  } else if (!is_integer(given)) {
    refuse(index, "takes an integer, not ", describe(given));
  } else if (!in_range(given, type)) {
    refuse(index, "cannot hold ", describe(given));
  } else {
    store(index, given.integer);  // Little-endian, so a narrower parameter reads the right bytes.
  }
}

void BoundArguments::bind_unknown(std::size_t index, const KernelArg& given) {
  const bool is_pointer = given.kind == Kind::buffer || given.kind == Kind::null;
  if (given.kind == Kind::local || signature_.parameters[index].type.size != (is_pointer ? 8 : given.size)) {
    refuse(index, "cannot take ", describe(given), "; this code has no signatures, so each size must be exact");
  }
  if (given.kind == Kind::buffer) {
    arguments_[index].view = operation_.use(*given.buffer);
  } else if (given.kind == Kind::bytes) {
    arguments_[index].value = given.bytes;
  } else if (given.kind == Kind::floating) {
    given.size == 4 ? store(index, to_real<float>(given)) : store(index, given.floating);
  } else if (is_integer(given)) {
    store(index, given.integer);
  }
}

void BoundArguments::bind_local(std::size_t index, std::int64_t bytes) {
  const std::int64_t limit = operation_.device().info.max_shared_bytes;
  if (bytes < 1 || bytes > limit) refuse(index, "needs 1 to ", limit, " bytes of shared memory, not ", bytes);
  const std::int64_t offset =
      round_up(shared_bytes_, std::max<std::int64_t>(signature_.parameters[index].type.alignment, 16));
  arguments_[index].view = {nullptr, offset, bytes};
  shared_bytes_ = offset + bytes;
}

}  // namespace tercet::detail
