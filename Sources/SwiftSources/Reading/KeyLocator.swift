import CodascopeBasics
import Foundation

/// Goes from a type and a key at run time back to the line that asked for the key.
struct KeyLocator {
  let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  /// Where the type, or one of its superclasses, asks for a key.
  func declaration(of key: String, inChainOf type: ItemID, readAs readType: String? = nil) -> Declaration? {
    for holder in catalog.classChain(of: type) {
      guard var found = declaration(of: key, in: holder, readAs: readType) else { continue }
      found.isReadByHand = catalog.decodingInitializer(of: holder) != nil
      return found
    }
    return nil
  }

  func declaration(of key: String, in type: ItemID, readAs readType: String? = nil) -> Declaration? {
    let keyCase = catalog.keyCases(of: type).first { catalog[$0].value == key }
    let name = keyCase.map { catalog[$0].name } ?? key
    let holders = catalog.children(of: type).filter { catalog[$0].isStoredInInstance || catalog[$0].kind == .enumCase }
    let holder = holders.first { catalog[$0].name == name } ?? holders.first { "_" + catalog[$0].name == name }
    let declared = holder.map { declaration(of: $0, property: catalog[$0].name) }
    guard let initializer = catalog.decodingInitializer(of: type),
      let line = line(in: initializer, reading: name, as: readType)
    else { return declared ?? keyCase.map { declaration(of: $0, property: nil) } }
    let file = catalog.files[initializer.file]
    let text = file.declaration(atLine: line).text
    let assigned = holders.map { catalog[$0].name }.first {
      text.hasPrefix("\($0) =") || text.hasPrefix("self.\($0) =")
    }
    return file.declaration(atLine: line, property: declared?.property ?? assigned)
  }

  private func declaration(of item: ItemID, property: String?) -> Declaration {
    var declaration = catalog.files[item.file].declaration(atLine: catalog[item].line, property: property)
    declaration.attributes = catalog[item].attributes.flatMap(\.names)
    return declaration
  }

  private func line(in initializer: ItemID, reading key: String, as type: String?) -> Int? {
    let sites = ReadSite.all(in: initializer, of: catalog).filter { $0.keys.contains(key) }
    // The key may be named earlier, by a test whether it is there.
    return (sites.first { type != nil && $0.typeName == type } ?? sites.first(where: \.canThrow) ?? sites.first)?.line
  }
}
