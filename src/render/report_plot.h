// Plots as inline SVG, which report.css colours. Series differ in their dashes and marks too.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace dice::render::report {

struct PlotPoint {
  double x = 0;
  double y = 0;
  double margin = 0;  // Half the length of its error bar.
};

struct Series {
  std::string name;
  std::vector<std::optional<PlotPoint>> points = {};  // An empty one breaks the line.
};

struct Axis {
  std::string label;
  // Spaced by log(1 + value), so that one weak solver does not flatten the others.
  bool compressed = false;
  bool whole = false;  // Ticks only on whole numbers.
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series = {};
  bool marks = true;
};

// A <figure>, or nothing if the plot has no points. Values must not be negative.
std::string PlotHtml(const Plot& plot);

}  // namespace dice::render::report
