import Foundation

/// A type to decode, known only at run time.
package struct Model {
  let type: any Decodable.Type
  var configuration: Any?

  package init(_ type: any Decodable.Type) { self.type = type }

  /// The configuration must be of the model's own configuration type.
  package init<Value: DecodableWithConfiguration>(_ type: Value.Type, configuration: Any) {
    self.type = Configured<Value>.self
    self.configuration = configuration
  }

  package var name: String { TypeName.sugared((type as? any ConfiguredModel.Type)?.subject ?? type) }

  package var array: Model {
    func arrayType<Element: Decodable>(of _: Element.Type) -> any Decodable.Type { [Element].self }
    let element = type
    let list = arrayType(of: element)
    var model = Model(list)
    model.configuration = configuration
    return model
  }
}
