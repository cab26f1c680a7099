import Foundation

struct Invoice: Decodable {
  let number: String
  let issued: Date
  let viewed: Date
  let due: Date
}

func makeDecoder() -> JSONDecoder {
  let decoder = JSONDecoder()
  let formats = [
    Date.ISO8601FormatStyle(includingFractionalSeconds: true),
    Date.ISO8601FormatStyle(),
    Date.ISO8601FormatStyle().year().month().day(),
  ]
  decoder.dateDecodingStrategy = .custom { decoder in
    let container = try decoder.singleValueContainer()
    let text = try container.decode(String.self)
    for format in formats {
      if let date = try? format.parse(text) { return date }
    }
    throw DecodingError.dataCorruptedError(in: container, debugDescription: "No known date format fits \(text)")
  }
  return decoder
}
