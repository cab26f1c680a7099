import Foundation

struct Passkey: Decodable {
  let account: String
  let challenge: Data
}
