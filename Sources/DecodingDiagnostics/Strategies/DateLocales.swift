import Foundation

/// Finds the locale whose names for months and times of day a date is written in.
enum DateLocales {
  static let fixedEnglish: String = "en_US_POSIX"
  private static let candidates: [String] = [
    fixedEnglish, "de_DE", "fr_FR", "es_ES", "it_IT", "pt_BR", "nl_NL", "sv_SE", "da_DK", "nb_NO", "fi_FI", "pl_PL",
    "cs_CZ", "ro_RO", "hu_HU", "tr_TR", "id_ID", "ru_RU", "uk_UA", "el_GR", "ja_JP", "ko_KR", "zh_CN",
  ]

  /// The first locale under which the patterns read all of the texts.
  static func locale(reading texts: [String], with patterns: [String]) -> String? {
    guard !patterns.isEmpty, !texts.isEmpty else { return nil }
    // Only a word can be in another language.
    let hasWords = texts.contains { $0.count(where: \.isLetter) > 2 || !$0.allSatisfy(\.isASCII) }
    return (hasWords ? candidates : [fixedEnglish]).first { locale in
      let formatters = patterns.map { DateFormatter(pattern: $0, timeZone: nil, locale: locale) }
      return texts.allSatisfy { text in formatters.contains { $0.date(from: text) != nil } }
    }
  }
}
