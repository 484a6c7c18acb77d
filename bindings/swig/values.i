// The library's small value types, in terms of what each language's typemaps.i offers.

namespace std {
template <class T, int N>
class array;
}
namespace tercet {
struct Element;
class Shape;
struct HostInput;
struct HostOutput;
using Dim3 = std::array<std::int64_t, 3>;
}

%apply long long { std::int64_t };
%apply const long long& { const std::int64_t& };
%number(std::uintptr_t, std::int64_t, nint, long, $input, $1)
%number(std::chrono::duration<double>, double, double, double, $1_ltype($input), $1.count())
%feature("novaluewrapper") std::chrono::duration<double>;

// A proxy never points into another object, whose owner might be collected first.
%owned_result(SWIGTYPE, new $1_ltype(static_cast<$1_ltype&&>($1)))
%owned_result(const SWIGTYPE&, new $*1_ltype(*$1))

%number(const tercet::Element&, std::int64_t, long, long, nullptr, 0)
%typemap(in) const tercet::Element& (tercet::Element element) "$1 = &(element = tercet::glue::unpack_element($input));"

%words_argument(const tercet::Shape&, std::optional<tercet::Shape>, $1 = &local.emplace(words))
%words_argument(const std::vector<std::int64_t>&, std::vector<std::int64_t>,
                local.assign(words.begin(), words.end()); $1 = &local)
%words_argument(std::span<const std::int64_t>, std::span<const std::int64_t>, $1 = local = words)
%words_result(const tercet::Shape&, $1->lengths())
%words_result(tercet::Shape, static_cast<tercet::Shape&&>($1).lengths())
%words_result(const tercet::Dim3&, *$1)
%apply const tercet::Dim3& { const std::array<std::int64_t, 3>& };

namespace std {
template <class T>
class vector {
 public:
  vector();
  int size() const;
  const T& at(int index) const;
};
}

%template(StringList) std::vector<std::string>;
