import Foundation

enum Change {
  case keep, clear
  case set(String)
}

struct Update: Decodable {
  let ticket: Int
  let assignee: Change

  enum CodingKeys: CodingKey {
    case ticket, assignee
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    ticket = try container.decode(Int.self, forKey: .ticket)
    if !container.contains(.assignee) {
      assignee = .keep
    } else if try container.decodeNil(forKey: .assignee) {
      assignee = .clear
    } else {
      assignee = .set(try container.decode(String.self, forKey: .assignee))
    }
  }
}
