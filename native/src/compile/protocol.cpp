#include "compile/protocol.h"

#include <cstring>
#include <tuple>
#include <type_traits>

namespace tercet::compile {
namespace {

constexpr std::string_view format_tag = "tercetc 1\n";

template <class T, class Plain>
concept Is = std::is_same_v<std::remove_const_t<T>, Plain>;

// Structured bindings stop compiling when a struct gains a field, so none can be forgotten here or in a cache key.
#define TERCET_FIELDS(Type, ...)    \
  auto fields(Is<Type> auto& all) { \
    auto& [__VA_ARGS__] = all;      \
    return std::tie(__VA_ARGS__);   \
  }
TERCET_FIELDS(CompileOptions, name, defines, include_directories, headers, template_instances)
TERCET_FIELDS(Request, language, target, cuda_architecture, source, options, opencl_extensions)
TERCET_FIELDS(Toolkit, nvrtc_path, nvrtc_version, include_directories)
TERCET_FIELDS(Job, request, toolkit)
TERCET_FIELDS(ValueType, kind, scalar, lanes, size, alignment)
TERCET_FIELDS(Parameter, name, type_name, kind, type)
TERCET_FIELDS(KernelSignature, name, symbol, parameters, needs_block_size, can_pad, required_block, static_shared_bytes,
              max_threads)
TERCET_FIELDS(Variable, name, symbol)
TERCET_FIELDS(Program, code, has_signatures, kernels, variables)
TERCET_FIELDS(Dependency, path, digest)
TERCET_FIELDS(Failure, message, file, line)
TERCET_FIELDS(Reply, failure, program, dependencies)

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T>
concept Optional = requires(T value) { value.has_value(); };

template <class T>
concept Tuple = requires { typename std::tuple_size<T>::type; };

template <class T>
concept Collection = requires(T value) { value.clear(); };

template <class T>
void write(std::string& bytes, const T& value) {
  if constexpr (Number<T>) {
    const auto wide = static_cast<std::int64_t>(value);
    bytes.append(reinterpret_cast<const char*>(&wide), sizeof wide);
  } else if constexpr (Is<T, std::string>) {
    write(bytes, value.size());
    bytes += value;
  } else if constexpr (Optional<T>) {
    write(bytes, value.has_value());
    if (value) write(bytes, *value);
  } else if constexpr (Tuple<T>) {
    std::apply([&](const auto&... parts) { (write(bytes, parts), ...); }, value);
  } else if constexpr (Collection<T>) {
    write(bytes, value.size());
    for (const auto& element : value) write(bytes, element);
  } else {
    write(bytes, fields(value));
  }
}

template <class T>
bool read(std::string_view& bytes, T& value);

template <class T>
bool read_elements(std::string_view& bytes, std::size_t count, T& collection) {
  using Element = std::conditional_t<Is<T, std::map<std::string, std::string>>, std::pair<std::string, std::string>,
                                     typename T::value_type>;
  for (; count > 0; --count) {
    Element element;
    if (!read(bytes, element)) return false;
    collection.insert(collection.end(), std::move(element));
  }
  return true;
}

template <class T>
bool read(std::string_view& bytes, T& value) {
  if constexpr (Number<T>) {
    std::int64_t wide = 0;
    if (bytes.size() < sizeof wide) return false;
    std::memcpy(&wide, bytes.data(), sizeof wide);
    bytes.remove_prefix(sizeof wide);
    value = static_cast<T>(wide);
    return true;
  } else if constexpr (Is<T, std::string>) {
    std::size_t size = 0;
    if (!read(bytes, size) || size > bytes.size()) return false;
    value = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return true;
  } else if constexpr (Optional<T>) {
    bool present = false;
    return read(bytes, present) && (!present || read(bytes, value.emplace()));
  } else if constexpr (Tuple<T>) {
    return std::apply([&](auto&... parts) { return (read(bytes, parts) && ...); }, value);
  } else if constexpr (Collection<T>) {
    std::size_t count = 0;
    return read(bytes, count) && read_elements(bytes, count, value);
  } else {
    auto parts = fields(value);
    return read(bytes, parts);
  }
}

template <class T>
std::string encode_message(const T& message) {
  std::string bytes(format_tag);
  write(bytes, message);
  return bytes;
}

template <class T>
bool decode_message(std::string_view bytes, T& message) {
  if (!bytes.starts_with(format_tag)) return false;
  bytes.remove_prefix(format_tag.size());
  message = {};
  return read(bytes, message) && bytes.empty();
}

}  // namespace

std::string encode(const Job& job) { return encode_message(job); }
std::string encode(const Reply& reply) { return encode_message(reply); }
bool decode(std::string_view bytes, Job& job) { return decode_message(bytes, job); }
bool decode(std::string_view bytes, Reply& reply) { return decode_message(bytes, reply); }

}  // namespace tercet::compile
