#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Arguments);

struct Padded {
  std::uint8_t first;
  double middle;
  std::uint8_t last;
};

struct [[gnu::packed]] Packed {
  std::uint8_t first;
  double middle;
  std::uint8_t last;
};

TEST_P(Arguments, NumbersConvertToTheParametersType) {
  const auto out = gpu().allocate<double>(7);
  load("arguments.cl").launch("numbers", Grid::items(1), out, -128, 65535, std::int64_t{-5}, -1, 7, 5.0, 3);
  EXPECT_EQ(out.download(), (std::vector<double>{-128, 65535, -5, 4294967295, 7, 5, 3}));
}

TEST_P(Arguments, NumbersThatDoNotFitAreRefused) {
  const KernelModule module = load("arguments.cl");
  const auto out = gpu().allocate<double>(7);
  const Grid one = Grid::items(1);
  EXPECT_REFUSED("128", module.launch("numbers", one, out, 128, 0, 0, 0, 0, 0, 0));
  EXPECT_REFUSED("-1", module.launch("numbers", one, out, 0, -1, 0, 0, 0, 0, 0));
  EXPECT_REFUSED("2147483648", module.launch("numbers", one, out, 0, 0, std::int64_t{1} << 31, 0, 0, 0, 0));
  EXPECT_REFUSED("takes an integer", module.launch("numbers", one, out, 0, 0, 1.0, 0, 0, 0, 0));
}

TEST_P(Arguments, CountAndKindAreChecked) {
  const KernelModule module = load("basics.cl");
  const auto x = gpu().upload(Floats{1});
  EXPECT_REFUSED("takes 2 arguments, not 1", module.launch("scale", Grid::items(1), x));
  EXPECT_REFUSED("takes a buffer", module.launch("scale", Grid::items(1), 1, 2.0F));
  EXPECT_REFUSED("takes a number", module.launch("scale", Grid::items(1), x, x));
  EXPECT_EQ(x.download(), Floats{1});
}

TEST_P(Arguments, BuffersMustHoldTheParametersType) {
  const KernelModule module = load("basics.cl");
  EXPECT_REFUSED("float64", module.launch("scale", Grid::items(1), gpu().allocate<double>(1), 2.0F));
  EXPECT_REFUSED("int32", module.launch("scale", Grid::items(1), gpu().allocate<int>(1), 2.0F));
  EXPECT_REFUSED("int64", module.launch("twice", Grid::items(1), gpu().allocate<std::int64_t>(1)));

  const auto other_sign = gpu().upload(std::vector<std::uint32_t>{21});
  module.launch("twice", Grid::items(1), other_sign);
  EXPECT_EQ(other_sign.download()[0], 42U);
}

TEST_P(Arguments, ComplexBuffersFitScalarsAndPairs) {
  const auto z = gpu().upload(std::vector<ComplexF>{{1, 2}});
  load("basics.cl").launch("scale", Grid::items(2), z, 2.0F);
  load("features.cl").launch("conjugate", Grid::items(1), z);
  EXPECT_EQ(z.download()[0], ComplexF(2, -4));
}

TEST_P(Arguments, PointersTakeNullAndVoidTakesAnything) {
  const KernelModule module = load("arguments.cl");
  const auto answers = gpu().allocate<int>(3);
  module.launch("is_null", Grid::items(1), nullptr, answers);
  module.launch("is_null", Grid::items(1), gpu().allocate<int>(1), answers.slice(1, 1));
  module.launch("first_byte", Grid::items(1), gpu().upload(std::vector<std::int16_t>{0, 9}).slice(1, 1),
                answers.slice(2, 1));
  EXPECT_EQ(answers.download(), (Ints{1, 0, 9}));
}

TEST_P(Arguments, StructsPassByValueWithTheirPadding) {
  const KernelModule module = load("arguments.cl");
  const auto sum = gpu().allocate<double>(1);
  module.launch("sum_fields", Grid::items(1), sum, 0, Padded{1, 2.5, 3});
  EXPECT_EQ(sum.download()[0], 6.5);
  EXPECT_REFUSED("24 bytes, not 10", module.launch("sum_fields", Grid::items(1), sum, 0, Packed{1, 2.5, 3}));
}

TEST_P(Arguments, StructsPassInBuffers) {
  const KernelModule module = load("arguments.cl");
  const auto sums = gpu().allocate<double>(2);
  module.launch("sum_records", Grid::items(2), gpu().upload(std::vector<Padded>{{1, 2.5, 3}, {4, 0.25, 5}}), sums);
  EXPECT_EQ(sums.download(), (std::vector<double>{6.5, 9.25}));
  EXPECT_REFUSED("float64", module.launch("sum_records", Grid::items(1), gpu().allocate<double>(3), sums));
}

TEST_P(Arguments, GoByParameterName) {
  const KernelModule module = load("basics.cl");
  const auto x = gpu().upload(Floats{1, 2});
  const auto y = gpu().allocate<float>(2);
  module.launch("saxpy", Grid::items(2), arg("a", 3), arg("y", y), arg("x", x));
  module.launch("saxpy", Grid::items(2), y, arg("a", 1), arg("x", x));
  EXPECT_EQ(y.download(), (Floats{4, 8}));

  EXPECT_REFUSED("no parameter \"b\"", module.launch("saxpy", Grid::items(2), y, x, arg("b", 1)));
  EXPECT_REFUSED("twice", module.launch("saxpy", Grid::items(2), y, x, arg("x", x)));
  EXPECT_REFUSED("no name", module.launch("saxpy", Grid::items(2), arg("y", y), x, 1));
}

}  // namespace
}  // namespace tercet::testing
