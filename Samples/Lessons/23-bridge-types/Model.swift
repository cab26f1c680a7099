import Foundation

struct Job: Decodable {
  let id: Int
  let printing: Printing
}

struct Printing: Decodable {
  let copies: Int
  let paper: String
}
