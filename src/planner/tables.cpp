#include "planner/tables.h"

#include <algorithm>
#include <vector>

#include "dice/puzzle/die.h"

namespace dice::planner {
namespace {

int PointImage(int side, int point, Symmetry symmetry) {
  const Cell image = symmetry(Board{side}, CellAt(point / side, point % side));
  return Row(image) * side + Column(image);
}

// The image of each value on an axis.
std::vector<int> AxisImages(Axis axis, Symmetry symmetry) {
  std::vector<int> images(axis.size);
  if (axis.type == Axis::kPattern) {
    std::vector<int> places = {1};
    while (places.back() < axis.size) places.push_back(places.back() * axis.base);
    // A value's image is that of the value with its highest digit one less, plus that digit's unit.
    for (int point = 0; point < axis.side * axis.side; ++point) {
      const int unit = places[PointImage(axis.side, point, symmetry)];
      for (int value = places[point]; value < places[point + 1]; ++value) {
        images[value] = images[value - places[point]] + unit;
      }
    }
    return images;
  }
  for (int value = 0; value < axis.size; ++value) {
    images[value] = value;
    if (axis.type == Axis::kRoll) images[value] = Index(symmetry(kRolls[value]));
    if (axis.type == Axis::kFace) images[value] = Index(Mirrored(kFaces[value], symmetry));
    if (value < axis.side * axis.side) images[value] = PointImage(axis.side, value, symmetry);
  }
  return images;
}

// The image of each row of the tables of one use.
std::vector<int> RowImages(Use use, Symmetry symmetry) {
  std::vector<int> images;
  for (const TableInfo& table : kTables) {
    if (table.use != use) continue;
    const auto start = static_cast<int>(images.size());
    const auto& [outer, middle, inner] = table.axes;
    const std::vector<int> seconds = AxisImages(middle, symmetry);
    const std::vector<int> thirds = AxisImages(inner, symmetry);
    for (const int first : AxisImages(outer, symmetry)) {
      for (const int second : seconds) {
        for (const int third : thirds) {
          images.push_back(start + (first * middle.size + second) * inner.size + third);
        }
      }
    }
  }
  return images;
}

}  // namespace

const RowSymmetries& RowSymmetries::Get() {
  static const RowSymmetries instance = [] {
    RowSymmetries rows{};
    rows.owner.fill(kLinearRows);
    for (std::size_t i = 0; i < kSymmetries.size(); ++i) {
      const std::vector<int> hidden = RowImages(Use::kHidden, kSymmetries[i]);
      for (int row = 0; row < kHiddenRows; ++row) rows.image[row][i] = hidden[row];
      const std::vector<int> linear = RowImages(Use::kLinear, kSymmetries[i]);
      for (int row = 0; row < kLinearRows; ++row) {
        rows.owner[row] = std::min<int>(rows.owner[row], linear[row]);
      }
    }
    return rows;
  }();
  return instance;
}

}  // namespace dice::planner
