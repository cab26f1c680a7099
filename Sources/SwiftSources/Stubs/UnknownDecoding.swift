import CodascopeBasics
import Foundation

/// Finds macros, wrappers and supertypes that are not in the sources, and may decide how a type is decoded.
struct UnknownDecoding {
  private let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  /// Whether a macro such as `@Codable` says that it makes the type Decodable.
  func hasCodingMacro(_ id: ItemID) -> Bool {
    catalog[id].attributes.flatMap(\.names).contains { name in
      name.lowercased().contains("codable") && !name.hasSuffix("Encodable") && isUnknownAttribute(name, on: id)
    }
  }

  /// Something missing that may give a type its `init(from:)`, in place of the one that the compiler would synthesize.
  func gap(in type: ItemID) -> Gap? {
    guard catalog.decodingInitializer(of: type) == nil else { return nil }
    let decoded = catalog.children(of: type).filter(Necessity(catalog).isDecodedBySynthesis)
    for item in [type] + decoded {
      if let name = catalog[item].attributes.flatMap(\.names).first(where: { isUnknownAttribute($0, on: item) }) {
        return .macro(name, on: item)
      }
    }
    let declaredLineage = catalog.lineage(of: .declared(type)).filter { $0.declaration != nil }
    for body in declaredLineage.flatMap(catalog.conformingBodies(of:)) where mayBringInitializer(body, to: type) {
      let names = catalog[body].inherited.flatMap(\.names).compactMap {
        catalog.type(named: $0, around: body).foreignName
      }
      guard let name = names.first(where: { !SystemNames.isPortable($0) && !SystemNames.inertProtocols.contains($0) })
      else { continue }
      let isBesideType = catalog.type(ofBody: body).declaration == type && body.file == type.file
      return .supertype(name, of: isBesideType ? type : body)
    }
    return nil
  }

  /// None of Apple's protocols has an `init(from:)` to give, but a package's may. Loose files may be only a part of
  /// their module.
  private func mayBringInitializer(_ body: ItemID, to type: ItemID) -> Bool {
    let file = catalog.files[body.file]
    let hasPackages = !catalog.modules.absentImports(of: file).allSatisfy(SystemNames.isAppleModule)
    return hasPackages || file.module.isEmpty || !catalog.isDecodable(.declared(type))
  }

  private func isUnknownAttribute(_ name: String, on id: ItemID) -> Bool {
    let known = [
      SystemNames.linkageAttributes, SystemNames.inertMacros, SystemNames.objectiveCAttributes,
      SystemNames.observationAttributes, SystemNames.concurrencyAttributes,
    ]
    guard name.isCapitalized, !known.contains(where: { $0.contains(name) }) else { return false }
    let isOfSwiftData =
      SystemNames.swiftDataMacros.contains(name) && catalog.files[id.file].imports.modules.contains("SwiftData")
    return !isOfSwiftData && catalog.type(named: name, around: id).declaration == nil
  }
}
