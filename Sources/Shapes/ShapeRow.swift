import CodascopeBasics

/// One path of a shape, as a list shows it.
package struct ShapeRow: Sendable {
  package let path: ShapePath
  package let shape: Shape
  /// How many places there are for a value: for a key, the objects around it.
  package let places: Int
  /// Set for the row that stands for one variant of an object.
  package var variantCount: Int?

  package var name: String { path.steps.isEmpty ? "(top)" : "\(path)" }

  package var absentCount: Int { variantCount == nil ? places - shape.count : 0 }

  package static func all(in root: Shape) -> [ShapeRow] {
    var rows: [ShapeRow] = []
    func add(_ shape: Shape, at path: ShapePath, places: Int) {
      guard shape.count > 0 else { return }
      rows.append(ShapeRow(path: path, shape: shape, places: places))
      if let element = shape.element { add(element, at: path.appending(.element), places: element.count) }
      let variants = shape.distinctVariants
      for object in variants.isEmpty ? [shape.object].compactMap(\.self) : variants {
        let own =
          variants.isEmpty
          ? path : path.appending(.variant(field: shape.discriminatorKey ?? "", name: object.name ?? ""))
        if !variants.isEmpty {
          rows.append(ShapeRow(path: own, shape: shape, places: shape.count, variantCount: object.count))
        }
        for field in object.fields { add(field, at: own.appending(.key(field.key ?? "")), places: object.count) }
        if let entries = object.entries {
          add(entries, at: own.appending(.entry(except: object.fields.compactMap(\.key))), places: entries.count)
        }
      }
    }
    add(root, at: ShapePath(), places: root.count)
    return rows
  }

  /// The kinds with their counts; for a variant, its objects.
  package var kinds: [(kind: ValueKind, count: Int)] {
    variantCount.map { [(.object, $0)] } ?? shape.kinds.map { ($0, shape.count(of: $0)) }
  }

  /// Such as `number 2, null 1, absent 1`.
  package var kindsText: String {
    let parts = kinds.map { ("\($0.kind)", $0.count) } + (absentCount > 0 ? [("absent", absentCount)] : [])
    return parts.map { "\($0) \($1.grouped)" }.joined(separator: ", ")
  }

  /// The share of places that have a value other than null, in five cells. Only all fills them, and only none leaves them empty.
  package var bar: String {
    let present = variantCount ?? shape.count - shape.count(of: .null)
    let filled =
      if present == places {
        5
      } else if present == 0 {
        0
      } else {
        max(1, min(4, present * 5 / places))
      }
    return String(repeating: "█", count: filled) + String(repeating: "·", count: 5 - filled)
  }

  /// The few distinct values, the range of the numbers, or the forms of the dates.
  package var valuesText: String {
    guard variantCount == nil else { return "" }
    let strings = shape.strings
    let numbers = shape.numbers
    let texts = strings.values.all.map { $0.text.count > 26 ? $0.text.prefix(24) + "…\"" : $0.text }
    var parts =
      strings.dateForms.isEmpty
      ? (strings.values.areMany ? texts.prefix(1) + ["…"] : texts) : strings.dateForms.map { "dates as \($0)" }
    let few = numbers.values.all
    parts +=
      numbers.values.areMany || few.count > 4 ? ["\(numbers.least.text) to \(numbers.greatest.text)"] : few.map(\.text)
    return parts.joined(separator: ", ")
  }
}
