// Times the library against JSONDecoder, in turns, on the documents that compare.py puts in a folder.
import DecodingDiagnostics
import Foundation
import JSONDocument

let folder: String = CommandLine.arguments[1]
let filter: String = CommandLine.arguments.dropFirst(2).first ?? ""

func load(_ name: String) throws -> Data { try Data(contentsOf: URL(fileURLWithPath: "\(folder)/\(name).json")) }

@MainActor
func compare<Value: Decodable & Equatable>(
  _ name: String, as type: Value.Type, with decoder: JSONDecoder = JSONDecoder()
) throws {
  guard filter.isEmpty || "decode \(name)".contains(filter) else { return }
  guard let data = try? load(name) else { return print("decode \(name): absent") }
  let ours = DiagnosingDecoder(decoder)
  guard try ours.decode(type, from: data) == decoder.decode(type, from: data) else {
    fatalError("The values of \(name) differ")
  }
  try report(
    "decode \(name)", ours: { try ours.decode(type, from: data) }, theirs: { try decoder.decode(type, from: data) })
}

let orders: JSONDecoder = JSONDecoder()
orders.keyDecodingStrategy = .convertFromSnakeCase
orders.dateDecodingStrategy = .iso8601
let wrongKeys: JSONDecoder = JSONDecoder()
wrongKeys.dateDecodingStrategy = .iso8601

try compare("orders-10", as: OrderPage.self, with: orders)
try compare("points-10", as: [[[Double]]].self)
try compare("text-10", as: [String].self)
try compare("wide-10", as: [String: Int].self)
try compare("orders-1k", as: OrderPage.self, with: orders)
try compare("orders-pretty", as: OrderPage.self, with: orders)

let diagnoses: [(title: String, file: String, decoder: JSONDecoder, recovery: DiagnosingDecoder.Recovery)] = [
  ("exhaustive, clean", "orders-10", orders, .exhaustive),
  ("exhaustive, faults 0.01", "faults-0.01", orders, .exhaustive),
  ("default, faults 0.5", "faults-0.5", orders, .perElement),
  ("exhaustive, faults 0.5", "faults-0.5", orders, .exhaustive),
  ("exhaustive, wrong keys", "orders-10", wrongKeys, .exhaustive),
]
for (title, file, decoder, recovery) in diagnoses where filter.isEmpty || "diagnose \(title)".contains(filter) {
  let clean = try load("orders-10")
  let data = try load(file)
  try report(
    "diagnose \(title)", ours: { DiagnosingDecoder(decoder).diagnose(OrderPage.self, from: data, recovery: recovery) },
    theirs: { try orders.decode(OrderPage.self, from: clean) })
}

for file in ["orders-1k", "orders-10"] where filter.isEmpty || filter == "fixes" {
  let data = try load(file)
  try report(
    "diagnoseWithFixes \(file), wrong keys",
    ours: { DiagnosingDecoder(wrongKeys).diagnoseWithFixes(OrderPage.self, from: data) },
    theirs: { try orders.decode(OrderPage.self, from: data) })
}

if filter.isEmpty || filter == "index" {
  let data = try load("orders-100")
  print(
    String(format: "index orders-100, with a copy into fresh memory: %.0f ms", try race([{ Document(data) }])[0] * 1000)
  )
}
