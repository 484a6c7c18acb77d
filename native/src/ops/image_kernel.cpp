#include "tercet/image_kernel.h"

#include <algorithm>
#include <list>
#include <mutex>

#include "core/element.h"
#include "core/source_file.h"
#include "ops/built_in.h"
#include "ops/image_source.h"
#include "tercet/error.h"

namespace tercet {
namespace detail {
namespace {

constexpr std::size_t max_variants = 64;

bool is_named_buffer(const KernelArg& argument) {
  return argument.kind == KernelArg::Kind::buffer && !argument.name.empty();
}

}  // namespace

class ImageKernelState {
 public:
  ImageKernelState(Device device, std::string_view source, std::string_view name, CompileOptions options)
      : device_(std::move(device)),
        source_(source),
        name_(name),
        operation_(cat("launch ", name)),
        options_(std::move(options)) {
    const Visit visit("image kernel", Access::state(device_));
  }

  Kernel kernel_for(std::span<const KernelArg> arguments) {
    std::unique_lock lock(mutex_);
    if (is_closed_) fail<ClosedError>(operation_, "the image kernel is closed");
    const auto found = std::ranges::find_if(variants_, [&](const Variant& variant) { return variant.fits(arguments); });
    if (found != variants_.end()) {
      variants_.splice(variants_.begin(), variants_, found);
      return found->kernel;
    }
    lock.unlock();
    Variant variant = compile(arguments);
    Kernel kernel = variant.kernel;
    lock.lock();
    if (!is_closed_) variants_.push_front(std::move(variant));
    if (variants_.size() > max_variants) variants_.pop_back();
    return kernel;
  }

  void close() noexcept {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    variants_.clear();
  }

 private:
  struct Variant {
    std::vector<Image> buffers;
    Kernel kernel;

    bool fits(std::span<const KernelArg> arguments) const {
      return std::ranges::equal(buffers, arguments | std::views::filter(is_named_buffer),
                                [](const Image& image, const KernelArg& given) {
                                  return image.shape == given.buffer->shape() &&
                                         image.type == given.buffer->element().type && image.name == given.name;
                                });
    }
  };

  /// Other buffers may go to plain pointers, so they are refused only if the source takes them for images.
  bool is_image(const Image& buffer) const {
    if (!is_identifier(buffer.name)) fail(operation_, '"', buffer.name, "\" is not a parameter's name; give one");
    const bool has_pixels = is_integer(buffer.type) || is_real(buffer.type);
    if (has_pixels && buffer.shape.rank() <= 3 && std::ranges::max(buffer.shape.lengths()) <= INT32_MAX) {
      require_precision(operation_, Access::state(device_), buffer.type);
      return true;
    }
    if (std::ranges::count(source_.image_names(), buffer.name) == 0) return false;
    if (!has_pixels) fail(operation_, "the image ", buffer.name, " holds neither integers nor real numbers; cast it");
    fail(operation_, "the image ", buffer.name, " has the shape ", buffer.shape,
         "; reshape it to at most three axes, each shorter than 2^31");
  }

  Variant compile(std::span<const KernelArg> arguments) const {
    std::vector<Image> buffers;
    std::vector<Image> images;
    for (const KernelArg& given : arguments | std::views::filter(is_named_buffer)) {
      if (std::ranges::count(buffers, given.name, &Image::name) > 0) fail(operation_, given.name, " is given twice");
      buffers.push_back({std::string(given.name), given.buffer->element().type, given.buffer->shape()});
      if (is_image(buffers.back())) images.push_back(buffers.back());
    }
    CompileOptions options = options_;
    ImageSource::specialise(options, images);
    try {
      return {std::move(buffers), device_.compile(source_.text(), options).kernel(name_)};
    } catch (const CompileError& error) {
      for (const std::string& name : source_.image_names()) {
        if (std::ranges::count(images, name, &Image::name) == 0 &&
            std::string_view(error.what()).find(cat("'IMAGE_", name, "_TYPE'")) != std::string_view::npos) {
          fail(operation_, "the source uses an image named ", name, "; pass a buffer by that name");
        }
      }
      throw;
    }
  }

  const Device device_;
  const ImageSource source_;
  const std::string name_;
  const std::string operation_;
  const CompileOptions options_;

  std::mutex mutex_;
  std::list<Variant> variants_;  ///< The last used comes first.
  bool is_closed_ = false;
};

}  // namespace detail

ImageKernel::ImageKernel(const Device& device, std::string_view source, std::string_view name,
                         const CompileOptions& options)
    : state_(std::make_shared<detail::ImageKernelState>(device, source, name, options)) {}

ImageKernel ImageKernel::load(const Device& device, const std::string& path, std::string_view name,
                              const CompileOptions& options) {
  CompileOptions named = options;
  named.name = path;
  return {device, detail::read_source(path), name, named};
}

void ImageKernel::launch_with(const Stream& stream, const Grid& grid, std::span<const KernelArg> arguments) const {
  detail::Access::state(*this).kernel_for(arguments).launch_with(stream, grid, arguments);
}

void ImageKernel::close() const noexcept { detail::Access::close(*this); }

}  // namespace tercet
