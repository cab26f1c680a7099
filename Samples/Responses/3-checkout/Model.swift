import Foundation

struct Checkout: Decodable {
  let orderNumber: Double
  let placedAt: Date
  let receiptURL: URL?
  let lines: [OrderLine]
}

struct OrderLine: Decodable {
  enum CodingKeys: CodingKey {
    case sku, quantity, discount
  }

  let sku: String
  let quantity: Int
  let discount: Decimal

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    sku = try container.decode(String.self, forKey: .sku)
    quantity = try container.decode(Int.self, forKey: .quantity)
    discount = (try? container.decode(Decimal.self, forKey: .discount)) ?? 0
  }
}
