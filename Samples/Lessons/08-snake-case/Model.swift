import Foundation

struct Station: Decodable {
  let stationName: String
  let freeBikes: Int
  let lastService: Service
}

struct Service: Decodable {
  let mechanicName: String
  let bikesRepaired: Int
}
