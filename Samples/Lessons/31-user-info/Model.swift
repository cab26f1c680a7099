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
    let base = decoder.userInfo[.baseURL] as! URL
    audio = base.appendingPathComponent(try container.decode(String.self, forKey: .audio))
  }
}

extension CodingUserInfoKey {
  static let baseURL = CodingUserInfoKey(rawValue: "baseURL")!
}

func makeDecoder() -> JSONDecoder {
  let decoder = JSONDecoder()
  return decoder
}
