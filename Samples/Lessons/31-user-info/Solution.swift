import Foundation

struct Episode: Decodable {
  let title: String
  let audio: URL

  enum CodingKeys: CodingKey {
    case title, audio
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    title = try container.decode(String.self, forKey: .title)
    guard let base = decoder.userInfo[.baseURL] as? URL else {
      throw DecodingError.dataCorruptedError(forKey: .audio, in: container, debugDescription: "userInfo has no baseURL")
    }
    audio = base.appendingPathComponent(try container.decode(String.self, forKey: .audio))
  }
}

extension CodingUserInfoKey {
  static let baseURL = CodingUserInfoKey(rawValue: "baseURL")!
}

func makeDecoder() -> JSONDecoder {
  let decoder = JSONDecoder()
  decoder.userInfo[.baseURL] = URL(string: "https://example.com/shows/")
  return decoder
}
