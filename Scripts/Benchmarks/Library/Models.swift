import Foundation

struct OrderPage: Decodable, Equatable {
  let firstPage: Bool
  let orders: [Order]
  let lastPage: Bool
}

struct Order: Decodable, Equatable {
  enum Status: String, Decodable { case open, paid, shipped, refunded }

  struct Customer: Decodable, Equatable {
    let id: UUID
    let displayName: String
    let isVerified: Bool
    let phoneNumber: String?
  }

  struct Line: Decodable, Equatable {
    let sku: String
    let quantity: Int
    let unitPrice: Double
  }

  let id: Int
  let status: Status
  let createdAt: Date
  let customer: Customer
  let lines: [Line]
  let tags: [String]
  let note: String?
}
