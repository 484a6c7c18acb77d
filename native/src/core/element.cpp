#include "core/element.h"

#include <array>

#include "core/checks.h"

namespace tercet {
namespace {

struct NumericType {
  const char* name;
  const char* kernel_name;
  std::int32_t size;
};

const NumericType& describe(ElementType type) {
  static constexpr std::array<NumericType, 12> types = {{
      {"int8", "char", 1},
      {"int16", "short", 2},
      {"int32", "int", 4},
      {"int64", "long", 8},
      {"uint8", "uchar", 1},
      {"uint16", "ushort", 2},
      {"uint32", "uint", 4},
      {"uint64", "ulong", 8},
      {"float32", "float", 4},
      {"float64", "double", 8},
      {"complex64", "float2", 8},
      {"complex128", "double2", 16},
  }};
  const auto index = static_cast<std::size_t>(type);
  if (index >= types.size()) detail::fail("element_of", "element type ", index, " is not a numeric type");
  return types[index];
}

}  // namespace

Element element_of(ElementType type) { return {type, describe(type).size, describe(type).size}; }

std::string to_string(const Element& element) {
  if (element.type == ElementType::opaque) return detail::cat(element.size, "-byte struct");
  return describe(element.type).name;
}

const char* detail::kernel_type_name(ElementType type) { return describe(type).kernel_name; }

std::int64_t detail::checked_bytes(std::string_view operation, const Element& element, std::int64_t count) {
  const bool valid = element.type == ElementType::opaque
                         ? element.size > 0 && std::has_single_bit(static_cast<unsigned>(element.alignment)) &&
                               element.size % element.alignment == 0
                         : element == element_of(element.type);
  if (!valid) fail(operation, "no ", element, " has size ", element.size, " and alignment ", element.alignment);
  if (count < 0) fail(operation, "the count ", count, " is negative");
  return checked_product(operation, count, element.size);
}

}  // namespace tercet
