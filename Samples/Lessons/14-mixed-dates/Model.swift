import Foundation

struct Invoice: Decodable {
  let number: String
  let issued: Date
  let viewed: Date
  let due: Date
}

func makeDecoder() -> JSONDecoder {
  let decoder = JSONDecoder()
  decoder.dateDecodingStrategy = .iso8601
  return decoder
}
