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

struct Catalog: Decodable, Equatable {
  struct Event: Decodable, Equatable {
    let id: Int
    let name: String
    let logo: String?
    let topicIds: [Int]
  }

  struct Price: Decodable, Equatable {
    let amount: Int
    let seatCategoryId: Int
  }

  struct Performance: Decodable, Equatable {
    let id: Int
    let eventId: Int
    let start: Date
    let venueCode: String
    let prices: [Price]
  }

  let areaNames: [String: String]
  let events: [String: Event]
  let performances: [Performance]
}

struct Borders: Decodable, Equatable {
  struct Geometry: Decodable, Equatable {
    let coordinates: [[[Double]]]
  }

  struct Feature: Decodable, Equatable {
    let geometry: Geometry
  }

  let features: [Feature]
}
