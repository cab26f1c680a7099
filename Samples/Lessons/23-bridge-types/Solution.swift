import Foundation

struct Job: Decodable {
  let id: Int
  let printing: Printing

  private struct Stored: Decodable {
    let id: Int
    let printing: String
  }

  init(from decoder: any Decoder) throws {
    let stored = try Stored(from: decoder)
    id = stored.id
    printing = try JSONDecoder().decode(Printing.self, from: Data(stored.printing.utf8))
  }
}

struct Printing: Decodable {
  let copies: Int
  let paper: String
}
