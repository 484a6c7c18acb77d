#include "files/archive.h"

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <array>
#include <cerrno>

namespace tercet::files {
namespace {

constexpr unsigned is_encrypted = 1;
constexpr unsigned name_is_utf8 = 1 << 11;
constexpr std::uint64_t best_deflate_ratio = 1032;

/// Has minizip take an open stream in place of a path, and leave it open.
zlib_filefunc64_def borrowing_functions() {
  zlib_filefunc64_def functions{};
  fill_fopen64_filefunc(&functions);
  functions.zopen64_file = [](void*, const void* stream, int) { return const_cast<void*>(stream); };
  functions.zclose_file = [](void*, void*) { return 0; };
  return functions;
}

void check_written(int status) {
  if (status != ZIP_OK) throw std::system_error(status == ZIP_ERRNO ? errno : EIO, std::generic_category());
}

int close_written(void* archive) { return zipClose(archive, nullptr); }

}  // namespace

ArchiveReader::ArchiveReader(const std::string& path) : file_(path), archive_(nullptr, unzClose) {
  std::string start(4, '\0');
  file_.read(std::as_writable_bytes(std::span(start)));
  if (start == "PK\5\6") return;  // It has no entries, which minizip takes for damage.
  zlib_filefunc64_def functions = borrowing_functions();
  archive_.reset(unzOpen2_64(file_.stream(), &functions));
  if (!archive_) {
    if (start.starts_with("PK"))
      throw BadFile("it is truncated or damaged, as its directory is missing; save it again");
    throw BadFile(start == "\x93NUM" ? "it is an .npy file, not an .npz file; load it as .npy"
                                     : "it is not an .npz file, as it is not a zip archive");
  }

  unz_global_info64 directory{};
  check(unzGetGlobalInfo64(archive_.get(), &directory));
  std::vector<char> name(ArchiveWriter::max_name_bytes);
  for (std::uint64_t i = 0; i < directory.number_entry; ++i) {
    check(i == 0 ? unzGoToFirstFile(archive_.get()) : unzGoToNextFile(archive_.get()));
    unz_file_info64 entry{};
    unz64_file_pos place{};
    check(unzGetCurrentFileInfo64(archive_.get(), &entry, name.data(), name.size(), nullptr, 0, nullptr, 0));
    check(unzGetFilePos64(archive_.get(), &place));
    names_.emplace_back(name.data(), entry.size_filename);
    places_.push_back({place.pos_in_zip_directory, place.num_of_file});
  }
}

void ArchiveReader::check(int status) const {
  if (status >= 0) return;
  if (std::ferror(file_.stream()) != 0) throw std::system_error(errno, std::generic_category());
  throw BadFile("it is damaged", status == UNZ_CRCERROR ? ", as its checksum shows" : "", "; save it again");
}

Source ArchiveReader::open(std::size_t index) {
  const unz64_file_pos place{places_.at(index).offset, places_.at(index).number};
  unz_file_info64 entry{};
  check(unzGoToFilePos64(archive_.get(), &place));
  check(unzGetCurrentFileInfo64(archive_.get(), &entry, nullptr, 0, nullptr, 0, nullptr, 0));
  const bool is_stored = entry.compression_method == 0;
  if ((entry.flag & is_encrypted) != 0 || (!is_stored && entry.compression_method != Z_DEFLATED)) {
    throw BadFile("it is encrypted, or compressed by other means than deflate; save it with savez or savez_compressed");
  }
  // The size decides how much memory is taken, so it must be one that the file can hold.
  if (entry.compressed_size > static_cast<std::uint64_t>(file_.size()) ||
      entry.uncompressed_size > entry.compressed_size * (is_stored ? 1 : best_deflate_ratio)) {
    check(UNZ_BADZIPFILE);
  }
  check(unzOpenCurrentFile(archive_.get()));
  unread_ = static_cast<std::int64_t>(entry.uncompressed_size);
  return {unread_, [this](std::span<std::byte> bytes) { return read(bytes); }};
}

std::size_t ArchiveReader::read(std::span<std::byte> bytes) {
  const int count = unzReadCurrentFile(archive_.get(), bytes.data(), bytes.size());
  check(count);
  unread_ -= count;
  return count;
}

void ArchiveReader::verify() {
  std::array<std::byte, 4096> rest{};
  while (unread_ > 0) {
    if (read(rest) == 0) check(UNZ_BADZIPFILE);
  }
  check(unzCloseCurrentFile(archive_.get()));
}

ArchiveWriter::ArchiveWriter(const std::string& path) : file_(path), archive_(nullptr, close_written) {
  zlib_filefunc64_def functions = borrowing_functions();
  archive_.reset(zipOpen2_64(file_.stream(), APPEND_STATUS_CREATE, nullptr, &functions));
  if (!archive_) throw std::bad_alloc();
}

void ArchiveWriter::start(const std::string& name, std::int64_t bytes, Compression compression) {
  // The earliest date that there is, as NumPy gives, so that the same arrays make the same file.
  const zip_fileinfo entry{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  const bool deflates = compression == Compression::deflate;
  const bool needs_zip64 = bytes > INT32_MAX;
  check_written(zipOpenNewFileInZip4_64(archive_.get(), name.c_str(), &entry, nullptr, 0, nullptr, 0, nullptr,
                                        deflates ? Z_DEFLATED : 0, deflates ? Z_DEFAULT_COMPRESSION : 0, 0, -MAX_WBITS,
                                        DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, nullptr, 0, 0, name_is_utf8,
                                        needs_zip64 ? 1 : 0));
}

void ArchiveWriter::write(std::span<const std::byte> bytes) {
  check_written(zipWriteInFileInZip(archive_.get(), bytes.data(), bytes.size()));
}

void ArchiveWriter::commit() {
  check_written(close_written(archive_.release()));
  file_.commit();
}

}  // namespace tercet::files
