// An entry is a file: a checksum of the rest, a heading, and the value. The heading has the format's version,
// the build and the whole key, and its hash is the file's name. An entry is written under another name and
// then renamed, so no reader sees half of one.
#include "glsl/cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "glsl/cache/build_id.h"

namespace rastrum::glsl {
namespace {

constexpr int kCacheVersion = 1;
constexpr size_t kHashDigits = 16;
constexpr uint64_t kDiskBlockBytes = 4096;
constexpr const char* kLedgerName = "ledger";

struct OpenFile {
  explicit OpenFile(int descriptor) : descriptor(descriptor) {}
  OpenFile(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor >= 0) close(descriptor);
  }

  bool append(std::string_view bytes) const {
    return write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes);
  }

  int descriptor;
};

std::string hashOf(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

std::string headingOf(std::string_view key) {
  return fmt::format("rastrum shader cache {}\n{}\n{}\n{}", kCacheVersion, buildId(), key.size(), key);
}

// With the endings of those that are being written, or whose writer was killed.
bool isNameOfEntry(std::string_view name) {
  return name.substr(0, name.find('.')).size() == kHashDigits &&
         name.find_first_not_of("0123456789abcdef") >= kHashDigits;
}

uint64_t blocksFor(uint64_t bytes) { return (bytes + kDiskBlockBytes - 1) / kDiskBlockBytes; }

// For the user alone, as the XDG Base Directory Specification asks.
void makePrivateFolders(const std::filesystem::path& folder) {
  std::filesystem::path part;
  for (const std::filesystem::path& name : folder) mkdir((part /= name).c_str(), S_IRWXU);
}

}  // namespace

Cache::Cache(std::filesystem::path folder, uint64_t maxBytes)
    : folder_(std::move(folder)), maxBytes_(maxBytes) {}

std::optional<std::filesystem::path> Cache::userFolder() {
  for (const auto& [variable, below] :
       {std::pair("XDG_CACHE_HOME", "rastrum/shaders"), {"HOME", ".cache/rastrum/shaders"}})
    if (const char* const base = secure_getenv(variable); base != nullptr && base[0] == '/')
      return std::filesystem::path(base) / below;
  return std::nullopt;
}

std::filesystem::path Cache::pathOf(std::string_view heading) const { return folder_ / hashOf(heading); }

std::optional<std::string> Cache::load(std::string_view key) const {
  const std::string heading = headingOf(key);
  const OpenFile file(open(pathOf(heading).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  // Its code will be run, so another user's entry is not to be trusted.
  if (fstat(file.descriptor, &status) != 0 || status.st_uid != geteuid() ||
      uint64_t(status.st_size) > maxBytes_ || size_t(status.st_size) < kHashDigits)
    return std::nullopt;
  std::string entry(status.st_size, '\0');
  if (read(file.descriptor, entry.data(), entry.size()) != status.st_size) return std::nullopt;
  const std::string_view contents = std::string_view(entry).substr(kHashDigits);
  if (!entry.starts_with(hashOf(contents)) || !contents.starts_with(heading)) return std::nullopt;
  futimens(file.descriptor, nullptr);  // For evict().
  return std::string(contents.substr(heading.size()));
}

void Cache::store(std::string_view key, std::string_view value) const {
  const std::string heading = headingOf(key), contents = heading + std::string(value);
  if (buildId().empty() || contents.size() > maxBytes_ / 4) return;
  const std::string path = pathOf(heading);
  if (access(folder_.c_str(), F_OK) != 0) makePrivateFolders(folder_);
  std::string draft = path + ".XXXXXX";
  const OpenFile file(mkostemp(draft.data(), O_CLOEXEC));
  if (file.descriptor < 0) return;
  charge(kHashDigits + contents.size());
  if (!file.append(hashOf(contents) + contents) || rename(draft.c_str(), path.c_str()) != 0)
    unlink(draft.c_str());
}

// The ledger's length is the number of disk blocks in use. Appending is atomic, so processes share that count
// with no lock, and the folder is listed only when it is full.
void Cache::charge(uint64_t bytes) const {
  const OpenFile ledger(open((folder_ / kLedgerName).c_str(),
                             O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW,
                             S_IRUSR | S_IWUSR));
  if (ledger.append(std::string(blocksFor(bytes), '\0')) &&
      uint64_t(lseek(ledger.descriptor, 0, SEEK_CUR)) * kDiskBlockBytes <= maxBytes_)
    return;
  [[maybe_unused]] const int failed = ftruncate(ledger.descriptor, off_t(evict() + blocksFor(bytes)));
}

// Keeps the entries that were used last, up to half of the limit. Returns their blocks.
uint64_t Cache::evict() const {
  struct Entry {
    std::filesystem::file_time_type used;
    uint64_t blocks;
    std::filesystem::path path;
  };
  std::vector<Entry> entries;
  std::error_code ignored;
  for (std::filesystem::directory_iterator next(folder_, ignored); next != end(next);
       next.increment(ignored)) {
    std::error_code isGone;
    const uint64_t bytes = next->file_size(isGone);
    if (!isGone && bytes != 0 && isNameOfEntry(next->path().filename().native()))
      entries.push_back({next->last_write_time(isGone), blocksFor(bytes), next->path()});
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  uint64_t kept = 0;
  for (const Entry& entry : entries) {
    if ((kept + entry.blocks) * kDiskBlockBytes <= maxBytes_ / 2) {
      kept += entry.blocks;
    } else {
      unlink(entry.path.c_str());
    }
  }
  return kept;
}

}  // namespace rastrum::glsl
