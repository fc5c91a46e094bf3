from tests.support import former_names

former_names.install()
