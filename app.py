"""PAC-Bayes Explorer: the navigation. Start it with `streamlit run app.py`."""

import streamlit as st

from ui import lessons, navigation, presenting, server, state
from ui.text import ASSETS


def main() -> None:
    st.set_page_config(page_title="PAC-Bayes Explorer", page_icon=str(ASSETS / "icon.svg"), layout="wide")
    page = st.navigation(navigation.pages(), position="top")
    state.read_url()
    presenting.begin(on_clicker=lessons.follow(page.url_path or navigation.MAIN))
    page.run()
    state.flush()


# With a folder named pages/, only a callable entry point keeps deep links working on a cold server.
app = st.App(main, routes=server.routes())

if __name__ == "__main__":
    main()
