import Foundation

enum Language: String, CodingKey {
  case english = "en"
  case italian = "it"
}

struct Phrase: DecodableWithConfiguration {
  let text: String

  init(from decoder: any Decoder, configuration: Language) throws {
    text = try decoder.container(keyedBy: Language.self).decode(String.self, forKey: configuration)
  }
}

struct Menu: DecodableWithConfiguration {
  let title: Phrase
  let dishes: [Phrase]

  enum CodingKeys: CodingKey {
    case title, dishes
  }

  init(from decoder: any Decoder, configuration: Language) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    title = try container.decode(Phrase.self, forKey: .title, configuration: configuration)
    dishes = try container.decode([Phrase].self, forKey: .dishes, configuration: .english)
  }
}
