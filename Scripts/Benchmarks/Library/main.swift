// Times the library against JSONDecoder, in turns, on the documents that compare.py puts in a folder.
import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform

let folder: String = CommandLine.arguments[1]
let filter: String = CommandLine.arguments.dropFirst(2).first ?? ""

func load(_ name: String) throws -> Data { try Data(contentsOf: URL(fileURLWithPath: "\(folder)/\(name).json")) }

/// The best seconds of each, over about two seconds. Freeing the result is not timed.
func race(_ contenders: [() throws -> Any]) throws -> [Double] {
  var (best, rounds, start) = (contenders.map { _ in Double.infinity }, 0, DispatchTime.now())
  while rounds < 5 || start.secondsElapsed < 2 {
    for (index, contender) in contenders.enumerated() {
      let before = DispatchTime.now()
      let result = try contender()
      best[index] = min(best[index], before.secondsElapsed)
      withExtendedLifetime(result) {}
    }
    rounds += 1
  }
  return best
}

func report(_ title: String, ours: () throws -> Any, theirs: () throws -> Any) throws {
  let times = try withoutActuallyEscaping(ours) { ours in try withoutActuallyEscaping(theirs) { try race([ours, $0]) } }
  let figures = String(
    format: "%9.3f ms  JSONDecoder %9.3f ms  %5.2fx", times[0] * 1000, times[1] * 1000, times[1] / times[0])
  print(title.padding(toLength: 44, withPad: " ", startingAt: 0) + figures)
}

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
(orders.keyDecodingStrategy, orders.dateDecodingStrategy) = (.convertFromSnakeCase, .iso8601)
let wrongKeys: JSONDecoder = JSONDecoder()
wrongKeys.dateDecodingStrategy = .iso8601
let catalog: JSONDecoder = JSONDecoder()
catalog.dateDecodingStrategy = .millisecondsSince1970

try compare("orders-10", as: OrderPage.self, with: orders)
try compare("points-10", as: [[[Double]]].self)
try compare("citm_catalog", as: Catalog.self, with: catalog)
try compare("canada", as: Borders.self)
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
  let (clean, data) = (try load("orders-10"), try load(file))
  try report(
    "diagnose \(title)", ours: { DiagnosingDecoder(decoder).diagnose(OrderPage.self, from: data, recovery: recovery) },
    theirs: { try orders.decode(OrderPage.self, from: clean) })
}

if filter.isEmpty || filter == "index" {
  let data = try load("orders-100")
  print(
    String(format: "index orders-100, with a copy into fresh memory: %.0f ms", try race([{ Document(data) }])[0] * 1000)
  )
}
