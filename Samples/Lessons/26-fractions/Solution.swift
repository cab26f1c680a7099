import Foundation

struct Fare: Decodable {
  let route: String
  let price: Decimal
}
