#include "support/suite.h"

// Small cases with known answers. tests/native/blas_reference_test.cpp has every type and option.

namespace tercet::testing {
namespace {

using Complexes = std::vector<ComplexF>;

class Blas : public DeviceTest {
 protected:
  tercet::Blas blas() { return gpu().blas(); }
  Buffer<float> floats(const Floats& values) { return gpu().upload(values); }
  Buffer<float> matrix(std::int64_t rows, const Floats& values) {
    return floats(values).reshape({rows, std::ssize(values) / rows});
  }

  template <class T>
  void check_square() {
    const auto a = gpu().upload(std::vector<T>{1, 2, 3, 4}).reshape({2, 2});
    const auto c = gpu().allocate<T>({2, 2});
    blas().gemm(a, a, c);
    EXPECT_EQ(c.download(), (std::vector<T>{7, 10, 15, 22}));
    EXPECT_EQ(BlasScalar(blas().dot(a, c)), 160.0);
  }
};

INSTANTIATE_TEST_SUITE_P(, Blas, ::testing::ValuesIn(test_devices()), device_label);

TEST_P(Blas, TakesAllFourTypes) {
  check_square<float>();
  check_square<double>();
  check_square<ComplexF>();
  check_square<ComplexD>();
}

TEST_P(Blas, SumsComeToTheHost) {
  const auto x = floats({9, 3, 9, -4}).slice(1, 3);
  EXPECT_EQ(blas().asum(x), 16);
  EXPECT_NEAR(blas().nrm2(x, {.x_stride = 2}), 5, 1e-6);
  EXPECT_EQ(blas().dot(x, floats({1, 0, 2}), {2, 1, 2}), 21);
  EXPECT_EQ(blas().asum(floats({})), 0);
}

TEST_P(Blas, ComplexNumbersConjugateWhenAsked) {
  const auto x = gpu().upload(Complexes{{1, 2}, {0, 1}});
  const auto y = gpu().upload(Complexes{{3, -1}, 2});
  EXPECT_EQ(blas().dot(x, y), BlasScalar(5, 7));
  EXPECT_EQ(blas().dotc(x, y), BlasScalar(1, -9));
  const auto c = gpu().upload(Complexes{1}).reshape({1, 1});
  blas().gemm(x.reshape({2, 1}), y.reshape({2, 1}), c, {{0, 1}, {0, 2}, Transpose::conjugate});
  blas().scal({0, 1}, c);
  EXPECT_EQ(c.download(), (Complexes{{-3, 9}}));
}

TEST_P(Blas, VectorsAreUpdated) {
  const auto x = floats({1, 2});
  const auto y = floats({10, 20});
  blas().axpy(2, x, y);
  blas().scal(-1, x);
  blas().swap(x, y);
  blas().rot(x, y, 0.5, 2);
  EXPECT_EQ(x.download(), (Floats{4, 8}));
  EXPECT_EQ(y.download(), (Floats{-24.5, -49}));
  blas().copy(x, y, {.count = 1});
  EXPECT_EQ(y.download(), (Floats{4, -49}));
}

TEST_P(Blas, MatricesActOnVectors) {
  const auto a = matrix(2, {1, 2, 3, 4, 5, 6});
  const auto y = floats({1, 1});
  blas().gemv(a, floats({1, 0, -1}), y, {.alpha = 2, .beta = 3});
  EXPECT_EQ(y.download(), (Floats{-1, -1}));
  blas().ger(floats({1, 2}), floats({1, 0, -1}), a);
  EXPECT_EQ(a.download(), (Floats{2, 2, 2, 6, 5, 4}));
  blas().symv(matrix(2, {1, 2, 99, 3}), floats({1, 10}), y, {.triangle = Triangle::upper});
  EXPECT_EQ(y.download(), (Floats{21, 32}));
}

TEST_P(Blas, TrianglesMultiplyAndSolve) {
  const auto a = matrix(2, {2, 99, 3, 4});
  const auto x = floats({1, 2});
  blas().trmv(a, x);
  EXPECT_EQ(x.download(), (Floats{2, 11}));
  blas().trsv(a, x, {.transpose_a = Transpose::plain, .diagonal = Diagonal::unit});
  EXPECT_EQ(x.download(), (Floats{-31, 11}));
  const auto b = matrix(1, {1, 2});
  blas().trmm(a, b, {.side = Side::right});
  EXPECT_EQ(b.download(), (Floats{8, 8}));
  blas().trsm(a, b.reshape({2, 1}), {.alpha = 2});
  EXPECT_EQ(b.download(), (Floats{8, -2}));
}

TEST_P(Blas, SymmetricMatricesUseOneTriangle) {
  const auto c = matrix(2, {0, 99, 0, 0});
  blas().syrk(matrix(2, {1, 2, 3, 4, 5, 6}), c);
  EXPECT_EQ(c.download(), (Floats{14, 99, 32, 77}));
  const auto y = matrix(2, {0, 0});
  blas().symm(c, matrix(2, {1, -1}), y);
  EXPECT_EQ(y.download(), (Floats{-18, -45}));
}

TEST_P(Blas, GemmTakesABatchFromTheShapes) {
  const auto a = floats({1, 2, 3, 4}).reshape({2, 1, 2});
  const auto c = gpu().allocate<float>({2, 1, 1});
  blas().gemm(a, a, c, {.transpose_b = Transpose::plain});
  EXPECT_EQ(c.download(), (Floats{5, 25}));
  blas().gemm(a, matrix(2, {1, 10}), c);
  EXPECT_EQ(c.download(), (Floats{21, 43}));
}

TEST_P(Blas, OutputsMayOverlapInputs) {
  const auto a = matrix(2, {1, 2, 3, 4});
  blas().gemm(a, a, a);
  blas().swap(a, a.slice(1, 3), {2, 2, 2});
  EXPECT_EQ(a.download(), (Floats{10, 7, 22, 15}));
  blas().axpy(1, a.slice(0, 3), a.slice(1, 3));
  EXPECT_EQ(a.download(), (Floats{10, 17, 29, 37}));
}

TEST_P(Blas, AnEmptyProductOnlyScales) {
  const auto c = matrix(1, {1, 2});
  blas().gemm(gpu().allocate<float>({1, 0}), gpu().allocate<float>({0, 2}), c, {.beta = 3});
  blas().gemm(gpu().allocate<float>({0, 1}), c, gpu().allocate<float>({0, 2}));
  EXPECT_EQ(c.download(), (Floats{3, 6}));
}

TEST_P(Blas, CallsCanBeRecorded) {
  const auto a = matrix(2, {0, 2, 2, 0});
  const auto x = floats({3, -4});
  const auto results = gpu().allocate<float>(4);
  const Recording recording = gpu().record([&](const Stream& stream) {
    blas().gemv(a, x, x, {}, stream);
    blas().asum_into(x, results, {}, stream);
    blas().nrm2_into(x, results.slice(1, 1), {.count = 1}, stream);
    blas().dot_into(x, x, results.slice(2, 1), {}, stream);
    blas().dotc_into(x, a, results.slice(3, 1), {.count = 2}, stream);
    EXPECT_REFUSED("cannot be recorded", blas().asum(x, {}, stream));
  });
  recording.replay();
  recording.replay();
  EXPECT_EQ(results.download(), (Floats{28, 12, 400, -32}));
}

TEST_P(Blas, BadArgumentsAreRefusedAndChangeNothing) {
  const auto a = matrix(2, {1, 2, 3, 4, 5, 6});
  const auto c = matrix(2, {1, 2, 3, 4});
  EXPECT_REFUSED("op(A) is 2 x 3", blas().gemm(a, a, c));
  EXPECT_REFUSED("reshape it", blas().gemm(c.slice(0, 4), c, c));
  EXPECT_REFUSED("batch axes", blas().gemm(a.reshape({3, 2, 1}), matrix(1, {1, 2}), c));
  EXPECT_REFUSED("must be square", blas().trsm(a, c));
  EXPECT_REFUSED("from the right", blas().trmm(c, a, {.side = Side::right}));
  EXPECT_REFUSED("needs 3", blas().gemv(a, c, c));
  EXPECT_REFUSED("imaginary", blas().gemm(c, c, c, {.alpha = {1, 1}}));
  EXPECT_REFUSED("give a count", blas().axpy(1, a, c));
  EXPECT_REFUSED("do not lie within", blas().copy(a, c, {.count = 5}));
  EXPECT_REFUSED("do not lie within", blas().scal(2, c, {2, INT64_MAX}));
  EXPECT_REFUSED("stride -1", blas().scal(2, c, {.x_stride = -1}));
  EXPECT_REFUSED("share an element", blas().swap(c, c));
  EXPECT_REFUSED("int32", blas().scal(2, c.cast<int>()));
  EXPECT_REFUSED("needs one of float32", blas().nrm2_into(a, c.cast<double>()));
  EXPECT_REFUSED("float64", blas().copy(c, gpu().allocate<double>(4)));
  EXPECT_REFUSED("option side", blas().gemm(c, c, c, {.side = Side::right}));
  EXPECT_REFUSED("another device", blas().copy(Device::open("emulator").allocate<float>(4), c));
  a.close();
  EXPECT_CLOSED(blas().syrk(a, c));
  EXPECT_EQ(c.download(), (Floats{1, 2, 3, 4}));
}

}  // namespace
}  // namespace tercet::testing
