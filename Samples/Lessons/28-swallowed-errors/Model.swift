import Foundation

struct Article: Decodable {
  let title: String
  let comments: [Comment]

  enum CodingKeys: CodingKey {
    case title, comments
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    title = try container.decode(String.self, forKey: .title)
    comments = (try? container.decode([Comment].self, forKey: .comments)) ?? []
  }
}

struct Comment: Decodable {
  let author: String
  let text: String
}
