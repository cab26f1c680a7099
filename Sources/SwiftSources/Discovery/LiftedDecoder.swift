import CodascopeBasics
import SwiftParser
import SwiftSyntax

/// The decoder that a function builds for itself, as an expression that can stand alone in the function's file.
struct LiftedDecoder: Equatable {
  let code: String
  let file: Int
  /// What it needed from outside and was given instead, such as `siteID = 1`.
  let placeholders: [String]

  /// Nil unless the expression is the name of a function that decodes, such as `OrderMapper.map(response:)`.
  static func named(_ expression: String, in catalog: Catalog) throws(UserFacingError) -> LiftedDecoder? {
    let isName = expression.allSatisfy { $0.isLetter || $0.isNumber || "_.:()".contains($0) }
    let reference = Reference(expression)
    guard isName, let name = reference.path.last else { return nil }
    let members = TypeNames(catalog).types(endingIn: reference.path.dropLast()).flatMap {
      catalog.members(of: .declared($0))
    }
    let ofForeignType = catalog.members(of: .foreign(reference.path.dropLast().joined(separator: ".")))
    let candidates = reference.path.count == 1 ? catalog.topLevelItems(named: name) : members + ofForeignType
    let functions = candidates.filter { id in
      catalog[id].name == name && DecodeCall.mayBeIn(catalog[id])
        && (reference.labels == nil || expression.hasSuffix(catalog[id].signature))
    }
    var lifted: [LiftedDecoder] = []
    do {
      for function in functions { lifted += try DecoderLifter.decoders(of: function, in: catalog).map(\.decoder) }
    } catch {
      throw UserFacingError("--decoder \(expression): \(error); pass an expression that builds the decoder instead")
    }
    guard Set(lifted.map(\.code)).count <= 1 else {
      throw UserFacingError(
        "--decoder \(expression): this decodes with more than one decoder; pass an expression that builds the one you mean"
      )
    }
    return lifted.first
  }
}
