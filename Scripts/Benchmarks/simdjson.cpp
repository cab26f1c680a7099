// Prints the best of five parses of a file in milliseconds: into fresh memory, and into memory already used.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <simdjson.h>

static double parse(simdjson::dom::parser &parser, const simdjson::padded_string &text) {
  auto start = std::chrono::steady_clock::now();
  if (parser.parse(text).error()) std::exit(1);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

int main(int, char **arguments) {
  simdjson::padded_string text = simdjson::padded_string::load(arguments[1]).value();
  double fresh = 1e9, warm = 1e9;
  for (int round = 0; round < 5; round++) {
    simdjson::dom::parser parser;
    fresh = std::min(fresh, parse(parser, text));
    warm = std::min(warm, parse(parser, text));
  }
  std::printf("%.0f ms into fresh memory, %.0f ms warm\n", fresh, warm);
}
