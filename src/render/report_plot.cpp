#include "render/report_plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "dice/render/escape.h"

namespace dice::render::report {
namespace {

constexpr int kPlotWidth = 520;
constexpr int kPlotHeight = 300;
constexpr int kPlotLeft = 62;
constexpr int kPlotRight = kPlotWidth - 18;
constexpr int kPlotTop = 10;
constexpr int kPlotBottom = kPlotHeight - 42;
constexpr int kSeriesStyles = 7;  // In report.css.

// Outlines around the current point. Their number is coprime to kSeriesStyles.
constexpr std::array kMarks = {"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z",
                               "m0-4.5 4 7.5h-8z", "m0-4.5 4.5 4.5-4.5 4.5-4.5-4.5z",
                               "m0 4.5 4-7.5h-8z"};

// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that reaches `value`.
double RoundUp(double value) {
  const double power = std::pow(10, std::floor(std::log10(value)));
  for (const int factor : {1, 2, 5}) {
    if (factor * power >= value) return factor * power;
  }
  return 10 * power;
}

// Round ticks that enclose the values, and where each value falls between two pixels.
class Scale {
 public:
  Scale(const Axis& axis, double least, double most, int from, int to)
      : compressed_(axis.compressed && most > 20), from_(from), to_(to) {
    if (compressed_) {
      for (ticks_ = {0, 1}; ticks_.back() < most;) ticks_.push_back(RoundUp(1.5 * ticks_.back()));
      return;
    }
    const double step =
        RoundUp(std::max((most - least) / 6, axis.whole || most == least ? 1 : 0.0));
    const double first = std::floor(least / step) * step;
    while (ticks_.size() < 2 || ticks_.back() < most - step * 1e-9) {
      ticks_.push_back(first + step * static_cast<double>(ticks_.size()));
    }
  }

  const std::vector<double>& ticks() const { return ticks_; }
  double operator()(double value) const {
    const double low = Spaced(ticks_.front());
    const double inside = Spaced(std::clamp(value, ticks_.front(), ticks_.back()));
    return std::lerp(from_, to_, (inside - low) / (Spaced(ticks_.back()) - low));
  }

 private:
  double Spaced(double value) const { return compressed_ ? std::log1p(value) : value; }

  bool compressed_;
  double from_;
  double to_;
  std::vector<double> ticks_;
};

std::string AxesSvg(const Plot& plot, const Scale& x, const Scale& y) {
  std::string svg;
  for (const double tick : x.ticks()) {
    absl::StrAppendFormat(&svg,
                          R"(<path class="grid" d="M%.1f %dV%d"/><text x="%.1f" y="%d">%g</text>)",
                          x(tick), kPlotTop, kPlotBottom, x(tick), kPlotBottom + 16, tick);
  }
  for (const double tick : y.ticks()) {
    absl::StrAppendFormat(
        &svg, R"(<path class="grid" d="M%d %.1fH%d"/><text class="end" x="%d" y="%.1f">%g</text>)",
        kPlotLeft, y(tick), kPlotRight, kPlotLeft - 6, y(tick) + 4, tick);
  }
  absl::StrAppendFormat(
      &svg,
      R"svg(<text x="%d" y="%d">%s</text><text transform="translate(14 %d) rotate(-90)">%s</text>)svg",
      (kPlotLeft + kPlotRight) / 2, kPlotHeight - 6, EscapeMarkup(plot.x.label),
      (kPlotTop + kPlotBottom) / 2, EscapeMarkup(plot.y.label));
  return svg;
}

// The style of series `index` applied to a line, error bars and marks, each given as path data.
std::string SeriesSvg(std::size_t index, const std::string& line, const std::string& bars,
                      const std::string& marks) {
  return absl::StrFormat(
      R"(<g class="series s%d"><path class="line" d="%s"/><path class="bar" d="%s"/>)"
      R"(<path class="mark" d="%s"/></g>)",
      index % kSeriesStyles, line, bars, marks);
}

}  // namespace

std::string PlotHtml(const Plot& plot) {
  double least_x = std::numeric_limits<double>::infinity();
  double most_x = 0;
  double most_y = 0;
  for (const Series& series : plot.series) {
    for (const std::optional<PlotPoint>& point : series.points) {
      if (!point) continue;
      least_x = std::min(least_x, point->x);
      most_x = std::max(most_x, point->x);
      // The huge interval of a tiny group is cut off, so that it does not flatten the plot.
      most_y = std::max(most_y, point->y + std::min(point->margin, 2 * point->y));
    }
  }
  if (least_x > most_x) return "";
  const Scale x(plot.x, least_x, most_x, kPlotLeft, kPlotRight);
  const Scale y(plot.y, 0, most_y, kPlotBottom, kPlotTop);

  std::string svg = AxesSvg(plot, x, y);
  std::string legend;
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const char* const mark = plot.marks ? kMarks[i % kMarks.size()] : "";
    std::string line;
    std::string bars;
    std::string marks;
    bool joined = false;
    for (const std::optional<PlotPoint>& point : plot.series[i].points) {
      const bool was_joined = std::exchange(joined, point.has_value());
      if (!point) continue;
      const std::string at = absl::StrFormat("%.1f %.1f", x(point->x), y(point->y));
      absl::StrAppend(&line, was_joined ? "L" : "M", at);
      if (!plot.marks) continue;
      absl::StrAppend(&marks, "M", at, mark);
      absl::StrAppendFormat(&bars, "M%.1f %.1fV%.1f", x(point->x), y(point->y - point->margin),
                            y(point->y + point->margin));
    }
    svg += SeriesSvg(i, line, bars, marks);
    absl::StrAppend(&legend, R"(<li><svg viewBox="0 0 36 12" aria-hidden="true">)",
                    SeriesSvg(i, "M0 6H36", "", absl::StrCat("M18 6", mark)), "</svg>",
                    EscapeMarkup(plot.series[i].name), "</li>");
  }
  return absl::StrFormat(
      R"(<figure><figcaption>%1$s</figcaption><svg viewBox="0 0 %2$d %3$d" role="img" )"
      R"(aria-label="%1$s">%4$s</svg><ul>%5$s</ul></figure>)"
      "\n",
      EscapeMarkup(plot.title), kPlotWidth, kPlotHeight, svg, legend);
}

}  // namespace dice::render::report
