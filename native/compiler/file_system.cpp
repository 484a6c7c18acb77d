#include "file_system.h"

namespace tercet::compiler {
namespace {

namespace vfs = llvm::vfs;
using llvm::sys::fs::file_type;

vfs::Status make_status(const std::string& name, const std::string& identity, file_type type, std::size_t size) {
  const llvm::sys::fs::UniqueID id(static_cast<std::uint64_t>(type), std::hash<std::string>()(identity));
  vfs::Status status(name, id, {}, 0, 0, size, type, llvm::sys::fs::all_read);
  status.ExposesExternalVFSPath = true;
  return status;
}

class OpenFile final : public vfs::File {
 public:
  explicit OpenFile(Files::File file) : file_(std::move(file)) {}

  llvm::ErrorOr<vfs::Status> status() override {
    return make_status(file_.name, file_.identity, file_type::regular_file, file_.contents.size());
  }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine&, std::int64_t, bool, bool) override {
    return llvm::MemoryBuffer::getMemBuffer(file_.contents, file_.name);
  }
  std::error_code close() override { return {}; }

 private:
  Files::File file_;
};

class FileSystem final : public vfs::FileSystem {
 public:
  explicit FileSystem(Files& files) : files_(files) {}

  /// Whatever is not a file is a folder. Clang then asks for each file by name, and each absence is noted.
  llvm::ErrorOr<vfs::Status> status(const llvm::Twine& path) override {
    if (auto file = files_.find(path.str())) return OpenFile(*file).status();
    return make_status(path.str(), path.str(), file_type::directory_file, 0);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine& path) override {
    if (auto file = files_.find(path.str())) return std::make_unique<OpenFile>(*file);
    return std::make_error_code(std::errc::no_such_file_or_directory);
  }
  vfs::directory_iterator dir_begin(const llvm::Twine&, std::error_code&) override { return {}; }
  std::error_code setCurrentWorkingDirectory(const llvm::Twine&) override { return {}; }
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override { return std::string(); }

 private:
  Files& files_;
};

}  // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem> make_file_system(Files& files) {
  return llvm::makeIntrusiveRefCnt<FileSystem>(files);
}

}  // namespace tercet::compiler
