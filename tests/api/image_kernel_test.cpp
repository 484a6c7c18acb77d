#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(ImageKernels);

ImageKernel image_kernel(const Device& gpu, std::string_view name, const CompileOptions& options = {}) {
  return ImageKernel::load(gpu, data_path("kernels/images.cl"), name, options);
}

TEST_P(ImageKernels, ConvertToTheTypeOfEachImage) {
  const ImageKernel scale = image_kernel(gpu(), "scale");
  const auto src = gpu().upload(Floats{9, -1, 0.75, 50, 200}).cast_at<float>(1, {2, 2});
  const auto floats = gpu().allocate<float>({2, 2});
  const auto bytes = gpu().allocate<std::int8_t>({1, 2, 2});
  scale.launch(Grid::over(src), arg("src", src), arg("dst", floats), arg("factor", 2));
  scale.launch(Grid::over(src), arg("factor", 2), arg("dst", bytes), arg("src", src));
  EXPECT_EQ(floats.download(), Floats({-2, 1.5, 100, 400}));
  EXPECT_EQ(bytes.download(), std::vector<std::int8_t>({-2, 1, 100, 127}));
}

TEST_P(ImageKernels, KnowEachShape) {
  const ImageKernel measure = image_kernel(gpu(), "measure");
  const Stream stream = gpu().create_stream();
  const auto measured = [&](const AnyBuffer& src) {
    const auto dst = gpu().allocate<int>(4);
    measure.launch(stream, Grid::items(1), arg("src", src), arg("dst", dst));
    return dst.download(stream);
  };
  EXPECT_EQ(measured(gpu().allocate<std::int16_t>({2, 3, 4})), Ints({4, 3, 2, 2}));
  EXPECT_EQ(measured(gpu().allocate<std::int16_t>({0, 5})), Ints({5, 0, 1, 2}));
  EXPECT_EQ(measured(gpu().allocate<std::int16_t>({2, 3, 4})), Ints({4, 3, 2, 2}));
}

TEST_P(ImageKernels, ClampReadsAndDropWritesOutside) {
  const ImageKernel move = image_kernel(gpu(), "move");
  const auto src = gpu().upload(counting(6, 1)).reshape({2, 3});
  const auto dst = gpu().allocate<int>({2, 3});
  move.launch(Grid::items(3, 4), arg("src", src), arg("dst", dst), arg("read_at", -1), arg("write_at", 1));
  EXPECT_EQ(dst.download(), Ints({0, 1, 1, 0, 4, 4}));
  move.launch(Grid::over(src), arg("src", src), arg("dst", dst), arg("read_at", 1), arg("write_at", -1));
  EXPECT_EQ(dst.download(), Ints({3, 3, 1, 6, 6, 4}));
}

TEST_P(ImageKernels, SampledImagesInterpolate) {
  const auto stretched = [&](const std::string& address) {
    const auto dst = gpu().allocate<float>(4);
    image_kernel(gpu(), "stretch", CompileOptions().define("SAMPLED_src").define("ADDRESS", address))
        .launch(Grid::over(dst), arg("src", gpu().upload(Ints{4, 8})), arg("dst", dst));
    return dst.download();
  };
  EXPECT_EQ(stretched("CLK_ADDRESS_CLAMP"), Floats({3, 5, 7, 6}));
  EXPECT_EQ(stretched("CLK_ADDRESS_CLAMP_TO_EDGE"), Floats({4, 5, 7, 8}));
  EXPECT_EQ(stretched("CLK_ADDRESS_REPEAT"), Floats({5, 5, 7, 7}));
}

TEST_P(ImageKernels, ErrorsKeepTheirLine) {
  const ImageKernel broken(gpu(), "\xEF\xBB\xBFkernel void broken(IMAGE_dst_TYPE dst) {\r\n  oops;\r\n}", "broken");
  EXPECT_RAISES(CompileError, "source.cl:2:", broken.launch(Grid::items(1), arg("dst", gpu().allocate<int>(1))));
}

TEST_P(ImageKernels, RefuseBadArguments) {
  const ImageKernel measure = image_kernel(gpu(), "measure");
  const auto x = gpu().allocate<int>(4);
  const Grid one = Grid::items(1);
  EXPECT_REFUSED("image named dst", measure.launch(one, arg("src", x)));
  EXPECT_REFUSED("given twice", measure.launch(one, arg("src", x), arg("src", x)));
  EXPECT_REFUSED("not a parameter's name", measure.launch(one, arg("src\n#error", x)));
  EXPECT_REFUSED("at most three axes", measure.launch(one, arg("src", x.reshape({1, 1, 2, 2})), arg("dst", x)));
  EXPECT_REFUSED("real numbers", measure.launch(one, arg("src", x.cast<ComplexF>()), arg("dst", x)));
  EXPECT_REFUSED("cannot read", ImageKernel::load(gpu(), "missing.cl", "measure"));
  measure.close();
  EXPECT_CLOSED(measure.launch(one, arg("src", x), arg("dst", x)));
}

}  // namespace
}  // namespace tercet::testing
