#include "files/npy.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <set>

namespace tercet::files {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::int64_t max_header_bytes = 1 << 20;
constexpr std::size_t data_alignment = 64;

/// In the order of ElementType.
constexpr std::array<std::string_view, 12> type_codes = {"i1", "i2", "i4", "i8", "u1", "u2",
                                                         "u4", "u8", "f4", "f8", "c8", "c16"};

std::string read_text(Source& source, std::int64_t bytes) {
  source.require(bytes);
  std::string text(bytes, '\0');
  source.read(std::as_writable_bytes(std::span(text)));
  return text;
}

std::string printable(std::string_view text) {
  std::string result(text.substr(0, 24));
  std::ranges::replace_if(result, [](char c) { return c < ' ' || c > '~'; }, '?');
  return result;
}

/// Reads the Python dictionary that describes the array.
class HeaderParser {
 public:
  explicit HeaderParser(std::string_view text) : rest_(text) {}

  ArrayHeader parse() {
    std::set<std::string_view> keys;
    expect("{");
    until("}", [&] {
      const std::string_view key = quoted();
      keys.insert(key);
      expect(":");
      parse_value(key);
    });
    skip_spaces();
    if (keys.size() != 3 || !rest_.empty()) damaged();
    return header_;
  }

 private:
  void parse_value(std::string_view key) {
    if (key == "descr") {
      parse_type();
    } else if (key == "shape") {
      parse_shape();
    } else if (key == "fortran_order") {
      header_.is_column_major = accept("True");
      if (!header_.is_column_major) expect("False");
    } else {
      damaged();
    }
  }

  void parse_type() {
    if (accept("[")) throw BadFile("it holds records; save each field as an array of its own");
    const std::string_view described = quoted();
    std::string_view code = described;
    header_.is_big_endian = code.starts_with('>');
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    const auto* found = std::ranges::find(type_codes, code == "b1" ? "u1" : code);
    if (found == type_codes.end()) {
      throw BadFile("it holds NumPy's type '", printable(described),
                    "'; convert it with astype to bool, an integer, float32, float64, complex64 or complex128");
    }
    header_.element = element_of(static_cast<ElementType>(found - type_codes.begin()));
  }

  void parse_shape() {
    std::vector<std::int64_t> lengths;
    expect("(");
    until(")", [&] {
      skip_spaces();
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), lengths.emplace_back());
      if (error != std::errc() || lengths.back() < 0) damaged();
      rest_.remove_prefix(end - rest_.data());
      accept("L");  // As Python 2 wrote a long.
    });
    if (lengths.empty()) lengths.push_back(1);
    try {
      header_.shape = Shape(lengths);
    } catch (const std::invalid_argument& error) {
      throw BadFile("no buffer can have its ", error.what());
    }
  }

  /// Parses a list with commas, of which the last may be left out.
  template <class Item>
  void until(std::string_view closing, const Item& item) {
    while (!accept(closing)) {
      item();
      if (accept(",")) continue;
      expect(closing);
      return;
    }
  }

  std::string_view quoted() {
    const char* quote = accept("\"") ? "\"" : (expect("'"), "'");
    const std::size_t length = rest_.find(quote);
    if (length == std::string_view::npos) damaged();
    const std::string_view text = rest_.substr(0, length);
    rest_.remove_prefix(length + 1);
    return text;
  }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size())); }

  bool accept(std::string_view token) {
    skip_spaces();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) damaged();
  }

  [[noreturn]] void damaged() const {
    throw BadFile("its header is damaged at \"", printable(rest_), "\"; save it again");
  }

  std::string_view rest_;
  ArrayHeader header_;
};

}  // namespace

ArrayHeader read_npy_header(Source& source) {
  if (source.left() == 0) throw BadFile("it is empty; save it again");
  const std::string start = read_text(source, std::min(source.left(), std::ssize(magic)));
  if (start.starts_with("PK")) throw BadFile("it is a zip archive, not an .npy file; load it as .npz");
  if (!magic.starts_with(start)) throw BadFile("it is not an .npy file, as it does not start with NumPy's mark");

  const std::string version = read_text(source, 2);
  if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
    throw BadFile("it has version ", version[0] & 0xff, '.', version[1] & 0xff,
                  " of the format; save it as 1.0 to 3.0");
  }
  std::uint32_t length = 0;
  source.read(std::as_writable_bytes(std::span(&length, 1)).first(version[0] == 1 ? 2 : 4));
  if (length > max_header_bytes) throw BadFile("its header is damaged: it claims ", length, " bytes; save it again");
  const std::string text = read_text(source, length);
  // A header that has moved would put every element out of place.
  if (!text.ends_with('\n')) throw BadFile("its header is damaged, as by a copy that changes line ends; copy it again");

  const ArrayHeader header = HeaderParser(text).parse();
  std::int64_t bytes = 0;
  if (__builtin_mul_overflow(header.shape.count(), header.element.size, &bytes)) bytes = INT64_MAX;
  source.require(bytes);
  return header;
}

std::string npy_header(const Element& element, const Shape& shape) {
  std::string text = detail::cat(
      "{'descr': '", element.size == 1 ? '|' : '<', type_codes.at(static_cast<std::size_t>(element.type)),
      "', 'fortran_order': False, 'shape': (", detail::join(shape.lengths()), shape.rank() == 1 ? "," : "", "), }");
  const std::size_t framing = magic.size() + 5;
  text.append(-(framing + text.size()) % data_alignment, ' ').push_back('\n');
  return detail::cat(magic, '\1', '\0', static_cast<char>(text.size() & 0xff), static_cast<char>(text.size() >> 8),
                     text);
}

}  // namespace tercet::files
