import "./styles/adapter.css";
