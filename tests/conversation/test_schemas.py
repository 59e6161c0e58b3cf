from deskhand.conversation.schemas import sketch


def test_a_model_is_told_what_the_fields_inside_an_argument_mean():
    fields = {"city": {"type": "string"}, "country": {"description": "Its code"}, "more": True}
    document = {"$defs": {"Place": {"type": "object", "properties": fields}}}
    places = {"type": "array", "items": {"$ref": "#/$defs/Place"}}
    assert sketch(places, document) == "[{city, country /* Its code */, more}]"
