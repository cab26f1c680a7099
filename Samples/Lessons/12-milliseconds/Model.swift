import Foundation

struct Ride: Decodable {
  let driver: String
  let booked: Date
  let arrived: Date
}
