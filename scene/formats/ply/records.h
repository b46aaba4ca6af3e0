#pragma once

#include "scene/formats/ply/header.h"

namespace rastrum::ply {

// Reads a PLY file's data one record at a time, in any encoding. Every value comes as a double.
class Records {
 public:
  // `lines` stands just after the header.
  Records(DataFormat format, const Lines& lines);

  // Calls `use` once for each record of the next element. Errors get the record's place added.
  template <class Use>
  void forEach(const Element& element, const LoadContext& context, const Use& use) {
    if (element.properties.empty()) return;
    numbers_.resize(element.properties.size());
    lists_.resize(element.properties.size());
    size_t record = 0;
    try {
      for (; record < element.count; ++record) {
        if (record % 65536 == 0) context.reportProgress(shareRead() * 2 / 3);
        read(element);
        use();
      }
    } catch (const Error& error) {
      throw Error("{}: {}", place(element, record), error.what());
    }
  }

  // Of the current record, by the place of the property.
  double number(int property) const { return numbers_[property]; }
  std::span<const double> list(int property) const { return lists_[property]; }

  // Whether anything but white space follows the records read so far.
  bool hasMore() const;

 private:
  template <class Next>
  void readProperties(const Element& element, const Next& next);
  void read(const Element& element);
  double nextBinary(Type type);
  double nextAscii();
  std::string_view rest() const { return format_ == DataFormat::Ascii ? lines_.rest() : asText(bytes_); }
  double shareRead() const { return 1 - double(rest().size()) / double(size_ + 1); }
  std::string place(const Element& element, size_t record) const;

  DataFormat format_;
  Lines lines_;
  Tokenizer words_;
  ByteView bytes_;
  size_t size_;
  std::vector<double> numbers_;
  std::vector<std::vector<double>> lists_;
};

}  // namespace rastrum::ply
