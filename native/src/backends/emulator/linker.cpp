#include "backends/emulator/linker.h"

#include <llvm/ExecutionEngine/JITLink/ELF_x86_64.h>
#include <llvm/ExecutionEngine/JITLink/JITLink.h>

#include "backends/emulator/entries.h"
#include "core/text.h"
#include "platform/system.h"
#include "tercet/error.h"

namespace tercet::emulator {
namespace {

namespace jit = llvm::jitlink;

struct Image {
  ~Image() {
    if (allocation) llvm::consumeError(memory.deallocate(std::move(allocation)));
  }

  jit::InProcessMemoryManager memory{platform::page_bytes};
  jit::JITLinkMemoryManager::FinalizedAlloc allocation;
  const ModuleInfo* info = nullptr;
  std::string error;
};

/// Every step here completes before it returns, so the whole link does too.
class Link : public jit::JITLinkContext {
 public:
  explicit Link(Image& image) : JITLinkContext(nullptr), image_(image) {}

  jit::JITLinkMemoryManager& getMemoryManager() override { return image_.memory; }

  void lookup(const LookupMap& symbols, std::unique_ptr<jit::JITLinkAsyncLookupContinuation> next) override {
    jit::AsyncLookupResult found;
    for (const auto& [name, flags] : symbols) {
      const void* address = find_entry(name.str());
      if (address == nullptr) {
        next->run(llvm::make_error<jit::JITLinkError>("there is no function " + name));
        return;
      }
      found[name] = {llvm::orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
    }
    next->run(std::move(found));
  }

  llvm::Error notifyResolved(jit::LinkGraph& graph) override {
    for (const jit::Symbol* symbol : graph.defined_symbols()) {
      if (symbol->getName() == module_symbol) image_.info = symbol->getAddress().toPtr<const ModuleInfo*>();
    }
    return llvm::Error::success();
  }

  void notifyFinalized(jit::JITLinkMemoryManager::FinalizedAlloc allocation) override {
    image_.allocation = std::move(allocation);
  }

  void notifyFailed(llvm::Error error) override { image_.error = llvm::toString(std::move(error)); }

 private:
  Image& image_;
};

}  // namespace

std::shared_ptr<const ModuleInfo> link_object(std::string_view object) {
  const auto image = std::make_shared<Image>();
  if (auto graph = jit::createLinkGraphFromELFObject_x86_64(llvm::MemoryBufferRef(object, "kernels"))) {
    jit::link_ELF_x86_64(std::move(*graph), std::make_unique<Link>(*image));
  } else {
    image->error = llvm::toString(graph.takeError());
  }
  if (!image->allocation || image->info == nullptr) {
    detail::fail<Error>("compile", "the emulator could not load the compiled kernels: ", image->error);
  }
  return {image, image->info};
}

}  // namespace tercet::emulator
